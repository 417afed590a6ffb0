engine: tajo
catalog: ../../../catalogs/tpch-sf1.json
query: q13.sql
expect:
  joinOrder: (customer left orders)
  joins: [repartition]
  broadcast: []
  stages: 6
  shuffles: [hash, hash, hash, hash, range]
  leafTasks: [1, 2]
  leafPartitions: [2, 2]
