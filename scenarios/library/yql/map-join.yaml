# The items are held in the memory of every job, and the combiner runs in the same Map.
engine: yql
catalog: ../../../examples/warehouse.yaml
sql: |
  PRAGMA TablePathPrefix = '//dwh';
  SELECT i.brand, SUM(o.amount) AS revenue
  FROM orders AS o JOIN items AS i ON o.item_id = i.id
  GROUP BY i.brand;
expect: {joins: [map], operations: [Map, MapReduce]}
