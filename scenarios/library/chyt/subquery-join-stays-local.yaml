# With a subquery on the right, all rows come to one instance, which joins them.
engine: chyt
catalog: ../../../examples/clique.yaml
settings: {clique.instances: 5, max_threads: 8}
sql: |
  SELECT s.name, o.amount
  FROM "//shop/orders" AS o JOIN (SELECT shop_id, name FROM "//shop/shops") AS s USING (shop_id)
expect: {joins: [local], stage: fetch-columns}
