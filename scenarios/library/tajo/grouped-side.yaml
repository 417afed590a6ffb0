# A derived table with a shuffle of its own is never broadcast.
engine: tajo
catalog: warehouse.yaml
sql: |
  SELECT amount, shops_in_city
  FROM sales
  JOIN (SELECT min(id) AS id, count(*) AS shops_in_city FROM shops GROUP BY city) c ON shop_id = c.id
expect:
  joins: [repartition]
