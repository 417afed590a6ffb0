# Two inputs are filtered, so they are not ready. Sweep yt.CostBasedOptimizerPartial to see what waiting for them buys.
engine: yql
catalog: ../../../examples/warehouse.yaml
settings: {CostBasedOptimizer: native, yt.ExtendedStatsMaxChunkCount: 0}
sql: |
  PRAGMA TablePathPrefix = '//dwh';
  SELECT o.amount, u.city, c.discount
  FROM orders AS o
  JOIN coupons AS c ON o.coupon = c.code
  JOIN users AS u ON o.user_id = u.id
  JOIN items AS i ON o.item_id = i.id
  JOIN scores AS s ON o.user_id = s.user_id
  WHERE u.city = 'Omsk' AND i.brand = 'Acme';
expect: {joins: {never: star}}
