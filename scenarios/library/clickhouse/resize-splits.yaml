# min_outstreams_per_resize_after_split cuts the Resize behind an aggregation in three.
engine: clickhouse
catalog: ../../catalogs/clickhouse-shop.json
settings: {max_threads: 10, min_outstreams_per_resize_after_split: 3}
sql: |
  SELECT kind, sum(amount) FROM events GROUP BY kind
expect: {resize: [3, 4, 4]}
