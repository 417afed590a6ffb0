# Both row counts are known, so the sides swap and the small table builds.
engine: clickhouse
catalog: ../../catalogs/clickhouse-shop.json
settings: {max_threads: 4}
sql: |
  SELECT s.name FROM shops AS s JOIN events AS e ON s.id = e.shop_id
expect: {joins: [hash], build: [shops]}
