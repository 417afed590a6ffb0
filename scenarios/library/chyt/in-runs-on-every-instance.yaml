# Without GLOBAL, each secondary query reads the subquery again.
engine: chyt
catalog: ../../../examples/clique.yaml
settings: {clique.instances: 5, max_threads: 8}
sql: |
  SELECT sum(amount) FROM "//shop/orders" WHERE shop_id IN (SELECT shop_id FROM "//shop/shops")
expect: {secondaryQueries: 5, totalSecondaryQueries: 10}
