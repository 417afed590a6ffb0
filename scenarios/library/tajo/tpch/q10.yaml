engine: tajo
catalog: ../../../catalogs/tpch-sf1.json
query: q10.sql
expect:
  joinOrder: ((lineitem inner orders) inner (customer inner nation))
  joins: [repartition, broadcast, repartition]
  broadcast: [nation]
  stages: 7
  shuffles: [hash, hash, hash, hash, hash, range]
  leafTasks: [6, 2, 1]
  leafPartitions: [6, 6]
  leafJoins: [hash]
