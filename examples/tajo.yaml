# The small table is broadcast, and the large ones are repartitioned.
engine: tajo
catalog: shop.yaml
sql: |
  SELECT s.name AS shop, u.city, sum(e.amount) AS revenue
  FROM events e
  JOIN users u ON e.user_id = u.id
  JOIN shops s ON e.shop_id = s.id
  WHERE e.day >= DATE '2025-12-01'
  GROUP BY s.name, u.city
  ORDER BY revenue DESC
  LIMIT 100;
expect:
  joinOrder: ((events inner shops) inner users)
  joins: [broadcast, repartition]
  broadcast: [shops]
