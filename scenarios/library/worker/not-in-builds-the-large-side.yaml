# The sides of NOT IN never swap; NOT EXISTS would build the small table.
engine: worker
catalog: ../../catalogs/worker-retail.json
settings: {cpu_millicores: 4000, memory_bytes: 4294967296}
sql: |
  SELECT size FROM stores WHERE id NOT IN (SELECT store_id FROM orders)
expect: {build: [orders]}
