# The table's min_compress_block_size is one byte over a granule of id, so a block holds two.
engine: clickhouse
catalog: ../../catalogs/clickhouse-shop.json
settings: {max_threads: 4}
sql: |
  SELECT id, small FROM packed
expect: {compressedBlocks: [50, 34]}
