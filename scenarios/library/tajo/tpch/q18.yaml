engine: tajo
catalog: ../../../catalogs/tpch-sf1.json
query: ../../tpch-sql/q18.sql
expect:
  joinOrder: (((orders inner customer) inner lineitem) semi lineitem)
  joins: [repartition, repartition, repartition]
  broadcast: []
  stages: 11
  shuffles: [hash, hash, hash, hash, hash, hash, hash, hash, hash, range]
  leafTasks: [2, 1, 6, 6]
  leafPartitions: [2, 2, 3]
  leafAggregates: [sort]
