# The filter drops half of the granules, just what min_filtered_ratio_for_lazy_final asks.
engine: clickhouse
catalog: ../../catalogs/clickhouse-shop.json
settings: {max_threads: 4}
sql: |
  SELECT sum(amount) FROM state FINAL WHERE day < 50
  SETTINGS query_plan_optimize_lazy_final = 1
expect: {final: lazy}
