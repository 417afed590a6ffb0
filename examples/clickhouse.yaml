# The filter hides the size of events, so ClickHouse keeps the sides as written and builds the large one.
engine: clickhouse
catalog: shop.yaml
sql: |
  SELECT u.city, uniq(e.shop_id) AS shops
  FROM users AS u
  JOIN events AS e ON u.id = e.user_id
  WHERE e.amount > 100
  GROUP BY ALL
  ORDER BY shops DESC
  LIMIT 10
  SETTINGS max_threads = 8
expect: {joins: [parallel_hash], build: [events], sort: top-n, spills: [join]}
