engine: tajo
catalog: ../../../catalogs/tpch-sf1.json
query: q06.sql
expect:
  stages: 2
  shuffles: [hash]
  leafTasks: [6]
  leafPartitions: [1]
  leafAggregates: [hash]
