engine: tajo
catalog: ../../../catalogs/tpch-sf1.json
query: ../../tpch-sql/q09.sql
expect:
  joinOrder: ((((lineitem inner partsupp) inner part) inner orders) inner (supplier inner nation))
  joins: [repartition, repartition, repartition, broadcast, broadcast]
  broadcast: [nation, supplier]
  stages: 9
  shuffles: [hash, hash, hash, hash, hash, hash, hash, range]
  leafTasks: [6, 1, 1, 2]
  leafPartitions: [6, 6]
