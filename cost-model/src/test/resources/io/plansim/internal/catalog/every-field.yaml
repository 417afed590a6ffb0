# Every field of the format, at least once.
version: 2
columnLists:
  visits: [{name: day, type: date, distinct: 1}, {name: url, type: string}]
tables:
  - name: //shop/events
    cluster: alpha
    rows: 25_000_000
    bytes: 1.5 GiB
    diskBytes: 300M
    uncompressedBytes: 2G
    textBytes: 3GB
    chunks: 2
    layout: row
    sortedBy: [id, ts desc, {name: город, descending: true}]
    uniqueKeys: true
    primaryKey: [id]
    dynamic: true
    fixed: true
    strict: false
    firstFile: {rows: 1000, dataBytes: 16K}
    notModelled: [delete files, "a sort key by lower(city)"]
    erasure: lrc_12_2_2
    engine: MergeTree
    format: parquet
    minCompressBlockSize: 64K
    partitionedBy: [day]
    columns:
      - {name: id, type: uint64, nullable: false, distinct: 25M, bytes: 200MB, min: 1, max: 18446744073709551615, nulls: 0}
      - {name: ts, type: timestamp, min: "2024-01-01 00:00:00", max: "2024-01-02T03:00:00+03:00", clustered: true}
      - {name: day, type: date, min: 2024-01-01, max: 2024-01-02}
      - {name: город, type: string, min: "007", max: "Я \"\t\u2028", approxDistinct: 61, maxLength: 24, topShare: 12.5%, grows: false}
      - {name: price, type: "decimal(15,2)", min: -0.50, max: 9999.99}
      - {name: "no", type: bool, min: false, max: true}
      - {name: tags, type: "list<struct<key:string,'a b':dict<string,tuple<int32,float>>>>"}
    partitions:
      - {values: [2024-01-01], bytes: 1G, rows: 20M, chunks: 1}
    parts:
      - {rows: 25M, granules: 3052, min: 1, max: 99}
    projections:
      - {name: by_day, sortedBy: [day], columns: [_part_offset, price]}
  - name: //logs/*
    series: {from: 2024-02-28, to: 2024-03-01, step: day, format: yyyyMMdd}
    rows: 1e6
    bytes: 0
  - name: //visits/2024-01-01
    rows: 10
    bytes: 1K
    columns: visits
    byColumn: {bytes: [40, 0.5K], distinct: [null, 7], nulls: [0, 1], min: [2024-01-01, null], max: [2024-01-01, null]}
