engine: chyt
catalog: ../../../catalogs/tpch-sf1-sorted.json
query: ../../tpch-sql/q13.sql
settings: {clique.instances: 5, max_threads: 8, chyt.execution.join_policy: local}
