# Each job keeps its best rows, and one more job picks among those. No Sort runs.
engine: yql
catalog: ../../../examples/warehouse.yaml
sql: |
  PRAGMA TablePathPrefix = '//dwh';
  SELECT * FROM orders ORDER BY amount LIMIT 1000;
expect: {sorts: [top-sort-parallel], operations: [Map, Map]}
