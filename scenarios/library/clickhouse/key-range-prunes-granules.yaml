# A range of the sort key leaves 24 of 245 granules, too few for a second stream.
engine: clickhouse
catalog: ../../catalogs/clickhouse-shop.json
sql: |
  SELECT kind, amount FROM events WHERE id < 196608
expect: {granules: 24, streams: 1}
