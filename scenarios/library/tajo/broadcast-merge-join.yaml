# A raised threshold broadcasts a table that is over the hash limit, so each task sorts it.
engine: tajo
catalog: warehouse.yaml
settings: {BROADCAST_NON_CROSS_JOIN_THRESHOLD: 1048576}
sql: |
  SELECT country, amount FROM sales JOIN buyers ON buyer_id = buyers.id
expect:
  joins: [broadcast]
  leafJoins: [merge]
