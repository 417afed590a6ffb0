# A quarter of the way from min_os_cpu_wait_time_ratio_to_throw to the maximum.
engine: clickhouse
catalog: ../../catalogs/clickhouse-shop.json
settings: {min_os_cpu_wait_time_ratio_to_throw: 2, max_os_cpu_wait_time_ratio_to_throw: 6, host.cpu_wait_ratio: 3}
sql: |
  SELECT kind, amount FROM events
expect: {rejectProbability: 0.25}
