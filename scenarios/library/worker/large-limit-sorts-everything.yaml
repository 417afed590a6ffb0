# Past 5,000 rows and 0.7% of the input, a LIMIT no longer gets a heap.
engine: worker
catalog: ../../catalogs/worker-retail.json
settings: {cpu_millicores: 4000, memory_bytes: 4294967296}
sql: |
  SELECT amount FROM orders ORDER BY amount LIMIT 7001
expect: {sort: full}
