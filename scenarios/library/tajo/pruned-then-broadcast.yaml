# Partition pruning does shrink a volume, here to under the threshold.
engine: tajo
catalog: warehouse.yaml
sql: |
  SELECT country FROM buyers JOIN returns ON buyers.id = buyer_id WHERE season = 2
expect:
  joins: [broadcast]
  broadcast: [returns]
