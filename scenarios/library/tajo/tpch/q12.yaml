engine: tajo
catalog: ../../../catalogs/tpch-sf1.json
query: q12.sql
expect:
  joinOrder: (lineitem inner orders)
  joins: [repartition]
  broadcast: []
  stages: 5
  shuffles: [hash, hash, hash, range]
  leafTasks: [6, 2]
  leafPartitions: [6, 6]
