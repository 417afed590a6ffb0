# The merge join is listed first, but runtime filters leave only the hash join.
engine: clickhouse
catalog: ../../catalogs/clickhouse-shop.json
settings: {max_threads: 4}
sql: |
  SELECT e.amount, u.name FROM events AS e JOIN users AS u ON e.user_id = u.id
  SETTINGS join_algorithm = 'full_sorting_merge,hash'
expect: {joins: [hash]}
