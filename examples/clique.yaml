# A made-up web shop on YTsaurus, with a quarter of daily logs.
version: 1
tables:
  - name: //shop/orders
    rows: 400_000_000
    bytes: 43.2e9
    chunks: 160
    sortedBy: [user_id, placed]
    columns:
      - {name: user_id, type: int64, nullable: false, bytes: 3.2e9, distinct: 50_000_000, min: 1, max: 50_000_000}
      - {name: placed, type: timestamp, nullable: false, bytes: 3.2e9}
      - {name: shop_id, type: int64, nullable: false, bytes: 3.2e9, distinct: 800, min: 1, max: 800}
      - {name: amount, type: double, nullable: false, bytes: 3.2e9, min: 0, max: 1000}
      - {name: note, type: string, bytes: 30e9}
  - name: //shop/users
    rows: 50_000_000
    bytes: 4.45e9
    chunks: 16
    sortedBy: [user_id]
    uniqueKeys: true
    columns:
      - {name: user_id, type: int64, nullable: false, bytes: 4e8, distinct: 50_000_000, min: 1, max: 50_000_000}
      - {name: city, type: string, nullable: false, bytes: 6e8, distinct: 3000}
      - {name: bio, type: string, bytes: 3.4e9}
  - name: //shop/shops
    rows: 800
    bytes: 26_400
    chunks: 1
    primaryKey: [shop_id]
    fixed: true
    columns:
      - {name: shop_id, type: int64, nullable: false, bytes: 6400, distinct: 800, min: 1, max: 800}
      - {name: name, type: string, nullable: false, bytes: 19_200, distinct: 800}
  - name: //shop/visits/*
    series: {from: 2025-10-01, to: 2025-12-31}
    rows: 100_000_000
    bytes: 30.9e9
    chunks: 40
    columns:
      - {name: user_id, type: int64, nullable: false, bytes: 8e8, distinct: 9_000_000, min: 1, max: 50_000_000}
      - {name: url, type: string, nullable: false, bytes: 30e9, distinct: 2_000_000}
