# DuckDB takes a build side that does not fit to disk.
engine: worker
catalog: ../../catalogs/worker-retail.json
settings: {cpu_millicores: 1000, memory_bytes: 1073741824, query_memory_bytes: 58720256}
sql: |
  SELECT r.value, s.weight FROM readings r JOIN samples s ON r.sensor = s.id
expect: {spills: true}
