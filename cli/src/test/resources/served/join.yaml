# shops is 4096 KB, and is broadcast while the threshold is at least that.
engine: tajo
catalog: shop.yaml
sql: |
  SELECT s.city, count(*) AS orders
  FROM orders o
  JOIN shops s ON o.shop_id = s.id
  GROUP BY s.city
