# Tajo knows only volumes, so a filter never makes a table small enough to broadcast.
engine: tajo
catalog: warehouse.yaml
sql: |
  SELECT amount FROM sales JOIN buyers ON buyer_id = buyers.id WHERE country = 'IS'
expect:
  joins: [repartition]
  leafPartitions: [80, 80]
