engine: tajo
catalog: ../../../catalogs/tpch-sf1.json
query: ../../tpch-sql/q16.sql
expect:
  joinOrder: ((partsupp anti supplier) inner part)
  joins: [repartition, repartition]
  broadcast: []
  stages: 9
  shuffles: [hash, hash, hash, hash, hash, hash, hash, range]
  leafTasks: [1, 1, 1]
  leafPartitions: [1]
  leafAggregates: [hash]
