# Two joins: a large dimension in shards, then a small one in memory.
engine: yql
catalog: shop.yaml
sql: |
  $december = SELECT user_id, shop_id, amount FROM events WHERE day >= Date("2025-12-01");

  SELECT s.name AS shop, u.city AS city, SUM(e.amount) AS revenue
  FROM $december AS e
  JOIN users AS u ON e.user_id = u.id
  JOIN shops AS s ON e.shop_id = s.id
  GROUP BY s.name, u.city
  ORDER BY revenue DESC
  LIMIT 100;
