# The filter drops almost nothing, but DuckDB divides by five and builds this side.
engine: worker
catalog: ../../catalogs/worker-retail.json
settings: {cpu_millicores: 4000, memory_bytes: 4294967296}
sql: |
  SELECT c.balance, p.price FROM products p JOIN customers c ON p.id = c.id WHERE c.balance > 5
expect: {build: [customers]}
