tables:
  - name: a
    rows: 1000000
    bytes: 100000000
    sortedBy: [k]
    columns:
      - {name: k, type: int64, nullable: false, distinct: 1000000, min: 0, max: 999999}
      - {name: v, type: int64, nullable: false, distinct: 100, min: 0, max: 99}
  - name: b
    rows: 10000
    bytes: 1000000
    columns:
      - {name: j, type: int64, nullable: false, distinct: 10000, min: 0, max: 9999}
      - {name: w, type: int64, nullable: false, distinct: 10, min: 0, max: 9}
      - {name: s, type: string, nullable: false, distinct: 10, bytes: 100000}
  - name: c
    rows: 100
    bytes: 10000
    columns:
      - {name: i, type: int64, nullable: false, distinct: 100, min: 0, max: 99}
      - {name: x, type: int64, nullable: false, distinct: 5, min: 0, max: 4}
