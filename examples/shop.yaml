# A made-up web shop.
version: 1
tables:
  - name: events
    columnStatistics: false
    rows: 1_000_000_000
    bytes: 94G
    diskBytes: 24G
    chunks: 94
    layout: columnar
    columns:
      - {name: user_id, type: int64, nullable: false, bytes: 8e9, distinct: 25_000_000, min: 1, max: 25_000_000}
      - {name: shop_id, type: int64, nullable: false, bytes: 8e9, distinct: 800, min: 1, max: 800}
      - {name: day, type: date, nullable: false, bytes: 2e9, distinct: 365, min: 2025-01-01, max: 2025-12-31}
      - {name: amount, type: double, nullable: false, bytes: 8e9, min: 0, max: 1000}
      - {name: url, type: string, nullable: false, bytes: 73.9e9}
  - name: users
    columnStatistics: false
    rows: 25_000_000
    bytes: 3.025e9
    diskBytes: 900M
    chunks: 2
    layout: columnar
    primaryKey: [id]
    columns:
      - {name: id, type: int64, nullable: false, bytes: 2e8, distinct: 25_000_000, min: 1, max: 25_000_000}
      - {name: city, type: string, nullable: false, bytes: 8e8, distinct: 3000}
      - {name: bio, type: string, nullable: true, bytes: 2e9}
  - name: shops
    columnStatistics: false
    rows: 800
    bytes: 26_400
    chunks: 1
    layout: columnar
    primaryKey: [id]
    fixed: true
    columns:
      - {name: id, type: int64, nullable: false, bytes: 6400, distinct: 800, min: 1, max: 800}
      - {name: name, type: string, nullable: false, bytes: 19_200, distinct: 800}
