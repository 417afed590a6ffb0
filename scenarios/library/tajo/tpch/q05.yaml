engine: tajo
catalog: ../../../catalogs/tpch-sf1.json
query: q05.sql
expect:
  joinOrder: ((((nation inner region) inner supplier) inner lineitem) inner (orders inner customer))
  joins: [broadcast, broadcast, broadcast, repartition, repartition]
  broadcast: [nation, region, supplier]
  stages: 7
  shuffles: [hash, hash, hash, hash, hash, range]
  leafTasks: [6, 2, 1]
  leafPartitions: [2, 2]
  leafJoins: [hash, hash, hash]
