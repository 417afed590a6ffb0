# Equal keys come in runs, so the hit rate passes min_hit_rate_to_use_consecutive_keys_optimization.
engine: clickhouse
catalog: ../../catalogs/clickhouse-shop.json
settings: {max_threads: 4}
sql: |
  SELECT day, sum(amount) FROM archive GROUP BY day
expect: {keyCache: true}
