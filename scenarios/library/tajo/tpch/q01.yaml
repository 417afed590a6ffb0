engine: tajo
catalog: ../../../catalogs/tpch-sf1.json
query: q01.sql
expect:
  stages: 3
  shuffles: [hash, range]
  leafTasks: [6]
  leafPartitions: [3]
  leafAggregates: [sort]
