# min_chunk_bytes_for_parallel_parsing cuts a CSV file in four.
engine: clickhouse
catalog: ../../catalogs/clickhouse-shop.json
settings: {max_parsing_threads: 4, min_chunk_bytes_for_parallel_parsing: 4194304}
sql: |
  SELECT id, kind, amount FROM raw
expect: {parseChunks: 4}
