# DuckDB weighs bytes, so two string columns make the table with fewer rows the dearer side.
engine: worker
catalog: ../../catalogs/worker-retail.json
settings: {cpu_millicores: 4000, memory_bytes: 4294967296}
sql: |
  SELECT c.balance, p.name, p.brand FROM products p JOIN customers c ON p.id = c.id
expect: {build: [customers]}
