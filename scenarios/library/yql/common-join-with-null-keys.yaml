# Nothing is sorted and nothing fits. Rows with no coupon go around the shuffle, and a Merge adds them.
engine: yql
catalog: ../../../examples/warehouse.yaml
sql: |
  PRAGMA TablePathPrefix = '//dwh';
  SELECT o.amount, c.discount FROM orders AS o LEFT JOIN coupons AS c ON o.coupon = c.code;
expect: {joins: [common], operations: [MapReduce, Merge]}
