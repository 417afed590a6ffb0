# Only a two-level hash table can go to disk.
engine: clickhouse
catalog: ../../catalogs/clickhouse-shop.json
settings: {max_threads: 1, max_bytes_before_external_group_by: 1000000}
sql: |
  SELECT user_id, sum(amount) FROM events GROUP BY user_id
expect: {twoLevel: true, spills: [aggregate]}
