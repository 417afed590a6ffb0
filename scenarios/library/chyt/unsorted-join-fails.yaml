# There is no fallback: a join of two tables needs both sorted by its key.
engine: chyt
catalog: ../../../examples/clique.yaml
settings: {clique.instances: 5, max_threads: 8}
sql: |
  SELECT s.name, o.amount FROM "//shop/orders" AS o JOIN "//shop/shops" AS s USING (shop_id)
expect: {error: join-not-sorted}
