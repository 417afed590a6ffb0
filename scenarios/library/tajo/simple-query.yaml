# The master answers this by itself.
engine: tajo
catalog: warehouse.yaml
sql: |
  SELECT amount FROM sales LIMIT 10
expect:
  stages: 0
