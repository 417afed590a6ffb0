# LEFT JOIN has no lookup form. The tiny table is then sorted for a merge join, although it would fit in memory.
engine: yql
catalog: ../../../examples/warehouse.yaml
sql: |
  PRAGMA TablePathPrefix = '//dwh';
  SELECT o.amount, t.user_id FROM orders AS o LEFT JOIN testers AS t ON o.user_id = t.user_id;
expect: {joins: [merge], sidesToSort: [right]}
