# A made-up warehouse on YTsaurus, with sorted, dynamic and daily tables.
version: 1
tables:
  - name: //dwh/orders
    rows: 2_000_000_000
    bytes: 114e9
    chunks: 110
    layout: columnar
    sortedBy: [user_id]
    columns:
      - {name: user_id, type: int64, nullable: false, bytes: 16e9, distinct: 200_000_000, min: 1, max: 200_000_000}
      - {name: item_id, type: int64, nullable: false, bytes: 16e9, distinct: 5_000_000, min: 1, max: 5_000_000}
      - {name: store_id, type: int64, nullable: false, bytes: 16e9, distinct: 4000, min: 1, max: 4000}
      - {name: coupon, type: string, nullable: true, bytes: 48e9, distinct: 300_000_000, nulls: 1_200_000_000}
      - {name: amount, type: double, nullable: false, bytes: 16e9, min: 0, max: 1000}
  - name: //dwh/users
    rows: 200_000_000
    bytes: 4.2e9
    chunks: 4
    layout: columnar
    sortedBy: [id]
    uniqueKeys: true
    columns:
      - {name: id, type: int64, nullable: false, bytes: 1.6e9, distinct: 200_000_000, min: 1, max: 200_000_000}
      - {name: city, type: string, nullable: false, bytes: 2.4e9, distinct: 3000}
  - name: //dwh/scores
    rows: 150_000_000
    bytes: 2.55e9
    chunks: 2
    layout: columnar
    sortedBy: [user_id]
    uniqueKeys: true
    columns:
      - {name: user_id, type: int64, nullable: false, bytes: 1.2e9, distinct: 150_000_000, min: 1, max: 200_000_000}
      - {name: score, type: double, nullable: false, bytes: 1.2e9, min: 0, max: 1}
  - name: //dwh/testers
    rows: 500
    bytes: 4500
    chunks: 1
    layout: columnar
    fixed: true
    columns:
      - {name: user_id, type: int64, nullable: false, bytes: 4000, distinct: 500}
  - name: //dwh/items
    rows: 5_000_000
    bytes: 145e6
    chunks: 1
    layout: columnar
    primaryKey: [id]
    columns:
      - {name: id, type: int64, nullable: false, bytes: 40e6, distinct: 5_000_000, min: 1, max: 5_000_000}
      - {name: brand, type: string, nullable: false, bytes: 100e6, distinct: 20_000}
  - name: //dwh/coupons
    rows: 300_000_000
    bytes: 20.7e9
    chunks: 20
    layout: columnar
    primaryKey: [code]
    columns:
      - {name: code, type: string, nullable: false, bytes: 18e9, distinct: 300_000_000}
      - {name: discount, type: double, nullable: false, bytes: 2.4e9}
  - name: //dwh/stores
    rows: 4000
    bytes: 84_000
    chunks: 1
    layout: row
    dynamic: true
    fixed: true
    sortedBy: [id]
    uniqueKeys: true
    columns:
      - {name: id, type: int64, nullable: false, bytes: 32_000, distinct: 4000, min: 1, max: 4000}
      - {name: region, type: string, nullable: false, bytes: 48_000, distinct: 80}
  - name: //logs/visits/*
    series: {from: 2018-01-01, to: 2026-03-19}
    rows: 40_000_000
    bytes: 3.56e9
    chunks: 3
    layout: columnar
    columns:
      - {name: user_id, type: int64, nullable: false, bytes: 320e6, distinct: 8_000_000, min: 1, max: 200_000_000}
      - {name: url, type: string, nullable: false, bytes: 3.2e9, distinct: 2_000_000}
