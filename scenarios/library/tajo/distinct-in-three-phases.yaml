# A distinct aggregate takes one more stage than a plain one.
engine: tajo
catalog: warehouse.yaml
sql: |
  SELECT shop_id, count(DISTINCT buyer_id) FROM sales GROUP BY shop_id
expect:
  stages: 3
