# No group spans instances, so they finish the query.
engine: chyt
catalog: ../../../examples/clique.yaml
settings: {clique.instances: 5, max_threads: 8}
sql: |
  SELECT user_id, sum(amount) FROM "//shop/orders" GROUP BY user_id
expect: {stage: complete, keyPrefix: 1}
