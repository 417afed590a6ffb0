# The users table is too large for one job's memory, so the map join runs in two shards.
engine: yql
catalog: shop.yaml
query: revenue.sql
expect:
  joins: [sharded-map]
