engine: tajo
catalog: ../../../catalogs/tpch-sf1.json
query: ../../tpch-sql/q22.sql
expect:
  error: unsupported-query
