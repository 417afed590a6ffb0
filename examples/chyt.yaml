# A sorted join of two large tables, filtered by a small set that is sent to every instance.
engine: chyt
catalog: clique.yaml
settings: {clique.instances: 5, max_threads: 8}
sql: |
  SELECT u.city, sum(o.amount) AS revenue
  FROM "//shop/orders" AS o
  JOIN "//shop/users" AS u ON o.user_id = u.user_id
  WHERE o.shop_id GLOBAL IN (SELECT shop_id FROM "//shop/shops" WHERE name LIKE 'Book%')
  GROUP BY u.city
  ORDER BY revenue DESC
  LIMIT 10
expect: {joins: [sorted], stage: with-mergeable-state, keyPrefix: 1, secondaryQueries: 5, totalSecondaryQueries: 6}
