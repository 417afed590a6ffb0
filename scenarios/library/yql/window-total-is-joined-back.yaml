# An aggregate over the whole partition is no window step, but an aggregation and a join.
engine: yql
catalog: ../../../examples/warehouse.yaml
sql: |
  PRAGMA TablePathPrefix = '//dwh';
  SELECT amount / SUM(amount) OVER (PARTITION BY store_id) AS share FROM orders;
expect: {windows: [join], joins: [map]}
