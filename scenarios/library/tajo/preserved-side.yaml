# The side whose rows an outer join must keep is not broadcast, however small.
engine: tajo
catalog: warehouse.yaml
sql: |
  SELECT city, amount FROM shops LEFT JOIN sales ON shops.id = shop_id
expect:
  joins: [repartition]
