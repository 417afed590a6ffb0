engine: tajo
catalog: ../../../catalogs/tpch-sf1.json
query: ../../tpch-sql/q19.sql
expect:
  joinOrder: (lineitem inner part)
  joins: [repartition]
  broadcast: []
  stages: 4
  shuffles: [hash, hash, hash]
  leafTasks: [6, 1]
  leafPartitions: [6, 6]
