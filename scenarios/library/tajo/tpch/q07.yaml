engine: tajo
catalog: ../../../catalogs/tpch-sf1.json
query: ../../tpch-sql/q07.sql
expect:
  joinOrder: (((lineitem inner orders) inner (supplier inner nation)) inner (customer inner nation))
  joins: [repartition, broadcast, broadcast, broadcast, repartition]
  broadcast: [nation, nation, supplier]
  stages: 7
  shuffles: [hash, hash, hash, hash, hash, range]
  leafTasks: [6, 2, 1]
  leafPartitions: [6, 6]
  leafJoins: [hash]
