# A small top-n sorts only its key, and fetches the other columns afterwards.
engine: worker
catalog: ../../catalogs/worker-retail.json
settings: {cpu_millicores: 4000, memory_bytes: 4294967296}
sql: |
  SELECT id, note FROM orders ORDER BY amount LIMIT 50
expect: {sort: top-n, lateMaterialization: true}
