engine: clickhouse
catalog: ../../../catalogs/tpch-sf1-sorted.json
query: ../../tpch-sql/q02.sql
