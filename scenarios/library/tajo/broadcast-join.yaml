# A table at or under the threshold goes to every task, and the join needs no shuffle.
engine: tajo
catalog: warehouse.yaml
sql: |
  SELECT city, amount FROM sales JOIN shops ON shop_id = shops.id
expect:
  joins: [broadcast]
  broadcast: [shops]
  stages: 1
