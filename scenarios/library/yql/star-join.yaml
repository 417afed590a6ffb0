# Two sorted, unique dimensions on the fact table's own key: one reduce.
engine: yql
catalog: ../../../examples/warehouse.yaml
sql: |
  PRAGMA TablePathPrefix = '//dwh';
  SELECT o.amount, u.city, s.score
  FROM orders AS o
  JOIN users AS u ON o.user_id = u.id
  LEFT JOIN scores AS s ON o.user_id = s.user_id;
expect: {joins: [star], operations: [Reduce]}
