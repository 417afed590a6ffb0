# The bytes alone start no spill: the ratio must be 0, or be exceeded too.
engine: clickhouse
catalog: ../../catalogs/clickhouse-shop.json
settings: {max_threads: 4}
sql: |
  SELECT id, amount FROM events ORDER BY amount
  SETTINGS max_bytes_before_external_sort = 4000000, max_bytes_ratio_before_external_sort = 0
expect: {sort: full, spills: [sort]}
