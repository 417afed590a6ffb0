# The hint sorts both sides, whatever that costs.
engine: yql
catalog: ../../../examples/warehouse.yaml
sql: |
  PRAGMA TablePathPrefix = '//dwh';
  SELECT o.amount, i.brand FROM orders AS o JOIN /*+ merge() */ items AS i ON o.item_id = i.id;
expect: {joins: [merge], sidesToSort: [both]}
