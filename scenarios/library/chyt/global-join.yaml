# GLOBAL cures that: the small table is sent to every instance.
engine: chyt
catalog: ../../../examples/clique.yaml
settings: {clique.instances: 5, max_threads: 8}
sql: |
  SELECT s.name, o.amount FROM "//shop/orders" AS o GLOBAL JOIN "//shop/shops" AS s USING (shop_id)
expect: {joins: [global]}
