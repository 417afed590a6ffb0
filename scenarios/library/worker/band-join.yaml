# Two range conditions over at least 1,000 rows on each side take IEJoin.
engine: worker
catalog: ../../catalogs/worker-retail.json
settings: {cpu_millicores: 4000, memory_bytes: 4294967296}
sql: |
  SELECT s.id, b.id AS band FROM stores s JOIN bands b ON s.size >= b.lo AND s.size < b.hi
expect: {joins: [iejoin]}
