# The same join fails in DataFusion, whose hash join cannot spill.
engine: worker
catalog: ../../catalogs/worker-retail.json
settings: {execution_target: DataFusion, cpu_millicores: 1000, memory_bytes: 1073741824, query_memory_bytes: 58720256}
sql: |
  SELECT r.value, s.weight FROM readings r JOIN samples s ON r.sensor = s.id
expect: {error: out-of-memory}
