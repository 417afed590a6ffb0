# An invented online shop: two months of daily logs, and its dictionaries.
version: 1
tables:
  - name: //logs/hits/1d/*
    series: {from: 2025-10-01, to: 2025-12-01}
    rows: 900M
    bytes: 209_700_000_000
    chunks: 390
    layout: columnar
    columns:
      - {name: user_id, type: uint64, nullable: false, bytes: 7_200_000_000, distinct: 12M}
      - {name: ts, type: uint64, nullable: false, bytes: 7_200_000_000, distinct: 86400}
      - {name: url, type: string, nullable: false, bytes: 81_000_000_000, distinct: 40M}
      - {name: user_agent, type: string, nullable: false, bytes: 99_000_000_000, distinct: 200k}
      - {name: item_id, type: uint64, nullable: true, bytes: 7_200_000_000, distinct: 9M}
      - {name: region_id, type: uint64, nullable: false, bytes: 7_200_000_000, distinct: 400}
  - name: //logs/orders/1d/*
    series: {from: 2025-10-01, to: 2025-12-01}
    rows: 30M
    bytes: 3_090_000_000
    chunks: 5
    layout: columnar
    columns:
      - {name: order_id, type: uint64, nullable: false, bytes: 240_000_000, distinct: 30M}
      - {name: user_id, type: uint64, nullable: false, bytes: 240_000_000, distinct: 6M}
      - {name: item_id, type: uint64, nullable: false, bytes: 240_000_000, distinct: 4M}
      - {name: total, type: double, nullable: false, bytes: 240_000_000}
      - {name: address, type: string, nullable: false, bytes: 2_100_000_000}
  - name: //logs/refunds/1d/*
    series: {from: 2025-10-01, to: 2025-12-01}
    rows: 450k
    bytes: 13_950_000
    chunks: 1
    layout: columnar
    columns:
      - {name: order_id, type: uint64, nullable: false, bytes: 3_600_000, distinct: 450k}
      - {name: amount, type: double, nullable: false, bytes: 3_600_000}
      - {name: reason, type: string, nullable: false, bytes: 6_300_000, distinct: 12}
  - name: //logs/payments/1d/*
    series: {from: 2025-10-01, to: 2025-12-01}
    rows: 29M
    bytes: 725_000_000
    chunks: 1
    layout: columnar
    columns:
      - {name: order_id, type: uint64, nullable: false, bytes: 232_000_000, distinct: 29M}
      - {name: amount, type: double, nullable: false, bytes: 232_000_000}
      - {name: method, type: string, nullable: false, bytes: 232_000_000, distinct: 6}
  - name: //logs/ad_clicks/1d/*
    series: {from: 2025-10-01, to: 2025-12-01}
    rows: 60M
    bytes: 5_100_000_000
    chunks: 9
    layout: columnar
    columns:
      - {name: user_id, type: uint64, nullable: false, bytes: 480_000_000, distinct: 3M}
      - {name: campaign_id, type: uint64, nullable: false, bytes: 480_000_000, distinct: 20k}
      - {name: cost, type: double, nullable: false, bytes: 480_000_000}
      - {name: referrer, type: string, nullable: false, bytes: 3_600_000_000}
  - name: //logs/searches/1d/*
    series: {from: 2025-10-01, to: 2025-12-01}
    rows: 150M
    bytes: 6_750_000_000
    chunks: 12
    layout: columnar
    columns:
      - {name: user_id, type: uint64, nullable: false, bytes: 1_200_000_000, distinct: 8M}
      - {name: phrase, type: string, nullable: false, bytes: 4_200_000_000, distinct: 25M}
      - {name: results, type: uint64, nullable: false, bytes: 1_200_000_000, distinct: 5k}
  - name: //dict/users
    rows: 40M
    bytes: 1_920_000_000
    chunks: 3
    layout: columnar
    sortedBy: [user_id]
    uniqueKeys: true
    columns:
      - {name: user_id, type: uint64, nullable: false, bytes: 320_000_000, distinct: 40M}
      - {name: email, type: string, nullable: false, bytes: 960_000_000, distinct: 40M}
      - {name: segment, type: string, nullable: false, bytes: 280_000_000, distinct: 9}
      - {name: region_id, type: uint64, nullable: false, bytes: 320_000_000, distinct: 400}
  - name: //dict/items
    rows: 14M
    bytes: 1_246_000_000
    chunks: 2
    layout: columnar
    sortedBy: [item_id]
    uniqueKeys: true
    columns:
      - {name: item_id, type: uint64, nullable: false, bytes: 112_000_000, distinct: 14M}
      - {name: category_id, type: uint64, nullable: false, bytes: 112_000_000, distinct: 3k}
      - {name: seller_id, type: uint64, nullable: false, bytes: 112_000_000, distinct: 250k}
      - {name: title, type: string, nullable: false, bytes: 896_000_000}
  - name: //dict/sellers
    rows: 250k
    bytes: 9_750_000
    chunks: 1
    layout: columnar
    columns:
      - {name: seller_id, type: uint64, nullable: false, bytes: 2_000_000, distinct: 250k}
      - {name: name, type: string, nullable: false, bytes: 5_500_000}
      - {name: commission, type: double, nullable: false, bytes: 2_000_000, distinct: 15}
  - name: //dict/categories
    rows: 3k
    bytes: 81_000
    chunks: 1
    layout: columnar
    columns:
      - {name: category_id, type: uint64, nullable: false, bytes: 24_000, distinct: 3k}
      - {name: name, type: string, nullable: false, bytes: 54_000, distinct: 3k}
  - name: //dict/campaigns
    rows: 50k
    bytes: 850_000
    chunks: 1
    layout: columnar
    columns:
      - {name: campaign_id, type: uint64, nullable: false, bytes: 400_000, distinct: 50k}
      - {name: channel, type: string, nullable: false, bytes: 400_000, distinct: 14}
