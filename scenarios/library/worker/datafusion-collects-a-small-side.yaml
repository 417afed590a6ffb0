# 131,071 rows are just few enough to collect.
engine: worker
catalog: ../../catalogs/worker-retail.json
settings: {execution_target: DataFusion, cpu_millicores: 4000, memory_bytes: 4294967296}
sql: |
  SELECT o.amount, a.balance FROM orders o JOIN accounts a ON o.customer_id = a.id
expect: {joins: [collect-left], build: [accounts]}
