# The planner does not wait to see that the filter leaves a few rows: the table that it knows fits.
engine: yql
catalog: ../../../examples/warehouse.yaml
sql: |
  PRAGMA TablePathPrefix = '//dwh';
  SELECT i.brand
  FROM orders AS o JOIN items AS i ON o.item_id = i.id
  WHERE o.coupon = 'WELCOME';
expect: {joins: [map], smallSides: [right]}
