# The hash table of users outgrows the query's memory, so DuckDB spills.
engine: worker
catalog: shop.yaml
settings: {cpu_millicores: 4000, memory_bytes: 2147483648}
sql: |
  SELECT u.city, sum(e.amount) AS revenue
  FROM events e
  JOIN users u ON e.user_id = u.id
  GROUP BY u.city
  ORDER BY revenue DESC
  LIMIT 10;
expect: {joins: [hash], build: [users], sort: top-n, spills: true}
