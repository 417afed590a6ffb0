# 500 keys become ranges of the sorted table, and the rest of it is never read.
engine: yql
catalog: ../../../examples/warehouse.yaml
sql: |
  PRAGMA TablePathPrefix = '//dwh';
  SELECT o.amount FROM orders AS o JOIN testers AS t ON o.user_id = t.user_id;
expect: {joins: [lookup]}
