# A filter narrows the key to few enough values for an array of groups.
engine: worker
catalog: ../../catalogs/worker-retail.json
settings: {cpu_millicores: 4000, memory_bytes: 4294967296}
sql: |
  SELECT amount, count(*) FROM orders WHERE amount < 4000 GROUP BY amount
expect: {aggregates: [perfect-hash]}
