# The join has already hashed the rows by the group key, so one stage is enough.
engine: worker
catalog: ../../catalogs/worker-retail.json
settings: {execution_target: DataFusion, cpu_millicores: 4000, memory_bytes: 4294967296}
sql: |
  SELECT c.id, sum(o.amount) FROM orders o JOIN customers c ON o.customer_id = c.id GROUP BY c.id
expect: {joins: [partitioned], aggregates: [single]}
