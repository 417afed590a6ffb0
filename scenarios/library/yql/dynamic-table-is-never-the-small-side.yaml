# 4,000 rows would fit anywhere, but only a static copy may be held in memory.
engine: yql
catalog: ../../../examples/warehouse.yaml
matrix:
  - {settings: {yt.ConvertDynamicTablesToStatic: disable}, expect: {joins: [common]}}
  - {settings: {yt.ConvertDynamicTablesToStatic: join}, expect: {joins: [map]}}
sql: |
  PRAGMA TablePathPrefix = '//dwh';
  SELECT o.amount, s.region FROM orders AS o JOIN stores AS s ON o.store_id = s.id;
expect: {joins: {never: merge}}
