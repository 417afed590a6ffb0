# One row more, and both sides are partitioned.
engine: worker
catalog: ../../catalogs/worker-retail.json
settings: {execution_target: DataFusion, cpu_millicores: 4000, memory_bytes: 4294967296}
sql: |
  SELECT o.amount, c.balance FROM orders o JOIN customers c ON o.customer_id = c.id
expect: {joins: [partitioned], build: [customers]}
