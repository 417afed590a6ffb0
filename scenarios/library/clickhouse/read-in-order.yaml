# The order is the sort key, so nothing is sorted.
engine: clickhouse
catalog: ../../catalogs/clickhouse-shop.json
settings: {max_threads: 4}
sql: |
  SELECT id, amount FROM events ORDER BY id DESC LIMIT 10
expect: {sort: in-order}
