# A cross join needs a table under its own, lower threshold.
engine: tajo
catalog: warehouse.yaml
sql: |
  SELECT city, kind FROM shops, items
expect:
  error: cross-join-too-large
