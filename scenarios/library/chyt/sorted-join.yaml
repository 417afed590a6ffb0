# Both tables are sorted by the join key, so each instance joins its own ranges.
engine: chyt
catalog: ../../../examples/clique.yaml
settings: {clique.instances: 5, max_threads: 8}
sql: |
  SELECT u.city, o.amount FROM "//shop/orders" AS o JOIN "//shop/users" AS u USING (user_id)
expect: {joins: [sorted], keyPrefix: 1}
