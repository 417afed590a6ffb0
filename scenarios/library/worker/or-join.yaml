# An OR hides its equalities, so every pair of rows is tested.
engine: worker
catalog: ../../catalogs/worker-retail.json
settings: {cpu_millicores: 4000, memory_bytes: 4294967296}
sql: |
  SELECT s.size, b.lo FROM stores s JOIN bands b ON s.size = b.lo OR s.id = b.hi
expect: {joins: [blockwise-nested-loop]}
