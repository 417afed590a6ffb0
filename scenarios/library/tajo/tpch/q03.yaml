engine: tajo
catalog: ../../../catalogs/tpch-sf1.json
query: ../../tpch-sql/q03.sql
expect:
  joinOrder: ((orders inner customer) inner lineitem)
  joins: [repartition, repartition]
  broadcast: []
  stages: 7
  shuffles: [hash, hash, hash, hash, hash, range]
  leafTasks: [2, 1, 6]
  leafPartitions: [2, 2]
