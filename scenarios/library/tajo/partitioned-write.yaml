# Writing a partitioned table adds a stage.
engine: tajo
catalog: warehouse.yaml
sql: |
  INSERT OVERWRITE INTO returns SELECT buyer_id, CAST(shop_id % 3 AS INT) FROM sales WHERE amount < 0
expect:
  stages: 2
  shuffles: [scattered]
