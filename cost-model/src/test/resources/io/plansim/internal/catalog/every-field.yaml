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
  - name: calls
    rows: 1000
    bytes: 16K
    sortedBy: [kind, toDate(at) desc, id]
    indexedKeys: 2
    partitionKey: [toYYYYMM(at)]
    sampleKey: id
    granuleRows: 512
    granuleBytes: 1M
    columnStatistics: true
    deletedRows: true
    timeZone: Asia/Tokyo
    measuredAt: "2024-02-01 09:00:00"
    skipIndexes:
      - {name: by_id, type: minmax, keys: [id], granularity: 2}
      - {name: by_kind, type: "set(4)", keys: [kind]}
      - {name: by_rest, type: bloom_filter, keys: [id % 7], blockShare: 5%}
    projections:
      - {name: totals, groupBy: [kind], aggregates: [count(), sum(id)]}
    columns:
      - {name: id, type: int64, histogram: [1, 10, 10, 900], frequent: {10: 30%}, sketchDistinct: 690}
      - {name: at, type: timestamp, materialized: true}
      - {name: kind, type: string, engineType: "Enum8('in' = 1, 'null' = 2)", frequent: {in: 0.75, "null": 0.25}}
      - {name: twice, type: int64, alias: id * 2}
    parts:
      - rows: 1000
        granules: 2
        partition: [202401]
        columnStatistics: false
        lacks: [by_rest]
        marks: [[0, 0, in, 2024-01-31], [1, 512, in, null], [2, 1000, "null", 2024-01-01]]
        columns: [{name: id, min: 1, max: 900, distinct: 690, nulls: 0}]
        skipIndexes: {by_id: [[1, 900]], by_kind: [[in], []]}
        projections: {totals: {rows: 2, granules: 1, marks: [[0, 0, in], [1, 2, "null"]]}}
  - {name: recent, rows: 0, bytes: 0, engine: View, view: SELECT id FROM calls}
  - {name: calls_all, rows: 0, bytes: 0, engine: Distributed, target: calls}
  - {name: kinds, rows: 2, bytes: 64, engine: Dictionary, dictionaryLayout: HASHED}
