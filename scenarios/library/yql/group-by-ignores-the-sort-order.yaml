# The table is sorted by the key, but only GROUP COMPACT BY makes use of that.
engine: yql
catalog: ../../../examples/warehouse.yaml
sql: |
  PRAGMA TablePathPrefix = '//dwh';
  SELECT user_id, SUM(amount) FROM orders GROUP BY user_id;
  SELECT user_id, SUM(amount) FROM orders GROUP COMPACT BY user_id;
expect: {aggregates: [combine-mapreduce, reduce]}
