# Two small tables exceed the threshold together. One loses its mark, yet every task reads both.
engine: tajo
catalog: warehouse.yaml
sql: |
  SELECT city, kind, amount
  FROM sales
  JOIN shops ON shop_id = shops.id
  JOIN items ON item_id = items.id
expect:
  joins: [broadcast, broadcast]
  broadcast: [items]
  stages: 1
