# min_table_rows_to_use_projection_index counts each part, and these have 600,000 rows.
engine: clickhouse
catalog: ../../catalogs/clickhouse-shop.json
settings: {max_threads: 4}
sql: |
  SELECT title FROM clicks2 WHERE url_id = 4242
expect: {projection: none}
