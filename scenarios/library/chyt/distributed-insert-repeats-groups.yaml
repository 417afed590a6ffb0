# Each instance writes its own partial groups, and plansim warns that the result changes.
engine: chyt
catalog: ../../../examples/clique.yaml
settings: {clique.instances: 5, max_threads: 8}
sql: |
  INSERT INTO "//shop/totals"
  SELECT shop_id, sum(amount) FROM "//shop/orders" GROUP BY shop_id
  SETTINGS parallel_distributed_insert_select = 1
expect: {distributedInsert: true, stage: with-mergeable-state}
