engine: tajo
catalog: ../../../catalogs/tpch-sf1.json
query: ../../tpch-sql/q08.sql
expect:
  joinOrder: (((lineitem inner part) inner (supplier inner nation)) inner (((nation inner region) inner customer) inner orders))
  joins: [repartition, broadcast, broadcast, broadcast, broadcast, repartition, repartition]
  broadcast: [nation, nation, region, supplier]
  stages: 9
  shuffles: [hash, hash, hash, hash, hash, hash, hash, range]
  leafTasks: [6, 1, 1, 2]
  leafPartitions: [6, 6, 2, 2]
  leafJoins: [hash, hash]
