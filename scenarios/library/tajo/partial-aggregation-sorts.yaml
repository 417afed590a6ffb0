# A full split of 128 MB is over the hash limit of 64 MB, so even a few groups are sorted.
engine: tajo
catalog: warehouse.yaml
sql: |
  SELECT shop_id, sum(amount) FROM sales GROUP BY shop_id
expect:
  leafAggregates: [sort]
  leafPartitions: [40]
