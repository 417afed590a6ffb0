# A filter that prunes nothing makes the size unknown, so the large table builds as written.
engine: clickhouse
catalog: ../../catalogs/clickhouse-shop.json
settings: {max_threads: 4}
sql: |
  SELECT s.name FROM shops AS s JOIN events AS e ON s.id = e.shop_id WHERE e.kind = 3
expect: {joins: [parallel_hash], build: [events]}
