# An operation reads at most yt.MaxInputTables tables, so the combiner is copied.
engine: yql
catalog: ../../../examples/warehouse.yaml
sql: |
  PRAGMA TablePathPrefix = '//dwh';
  SELECT url, COUNT(*) AS visits FROM RANGE(`//logs/visits`) GROUP BY url;
expect: {operations: [Map, Map, Map, MapReduce]}
