# One row past yt.TopSortMaxLimit, the whole table is sorted.
engine: yql
catalog: ../../../examples/warehouse.yaml
sql: |
  PRAGMA TablePathPrefix = '//dwh';
  SELECT * FROM orders ORDER BY amount LIMIT 1001;
expect: {sorts: [sort], operations: [Sort, Merge]}
