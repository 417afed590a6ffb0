engine: worker
catalog: ../../../catalogs/tpch-sf1.json
query: ../../tpch-sql/q19.sql
settings: {cpu_millicores: 4000, memory_bytes: 8589934592, threads: 4, query_memory_bytes: 4294967296}
