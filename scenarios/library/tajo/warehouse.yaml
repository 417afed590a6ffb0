# A made-up warehouse.
tables:
  - name: sales
    rows: 200M
    bytes: 10G
    chunks: 20
    columns:
      - {name: shop_id, type: int64, distinct: 40k}
      - {name: item_id, type: int64, distinct: 30k}
      - {name: buyer_id, type: int64, distinct: 8M}
      - {name: amount, type: double}
  - name: buyers
    rows: 8M
    bytes: 900M
    chunks: 4
    primaryKey: [id]
    columns:
      - {name: id, type: int64}
      - {name: country, type: string, distinct: 90}
  - name: shops
    rows: 40k
    bytes: 4M
    chunks: 1
    primaryKey: [id]
    columns:
      - {name: id, type: int64}
      - {name: city, type: string, distinct: 700}
  - name: items
    rows: 30k
    bytes: 3M
    chunks: 1
    primaryKey: [id]
    columns:
      - {name: id, type: int64}
      - {name: kind, type: string, distinct: 25}
  - name: returns
    rows: 300k
    bytes: 12M
    partitionedBy: [season]
    partitions:
      - {values: [1], bytes: 4M, chunks: 1}
      - {values: [2], bytes: 4M, chunks: 1}
      - {values: [3], bytes: 4M, chunks: 1}
    columns:
      - {name: buyer_id, type: int64, distinct: 250k}
      - {name: season, type: int32, distinct: 3, min: 1, max: 3}
