tables:
  - name: loans
    rows: 1000000
    bytes: 40000000
    sortedBy: [id]
    columns:
      - {name: id, type: int64, min: 0, max: 999999, distinct: 1000000}
      - {name: book_id, type: int64}
      - {name: fee, type: int64}
      - {name: day, type: date}
  - {name: books, rows: 1000, bytes: 8000, columns: [{name: id, type: int64}]}
  - {name: genres, rows: 10, bytes: 80, columns: [{name: id, type: int64}]}
  - name: notes
    rows: 1000000
    bytes: 40000000
    sortedBy: [id]
    columns:
      - {name: id, type: int64, min: 0, max: 999999, distinct: 1000000}
      - {name: same, type: int64, alias: id}
      - {name: twice, type: int64, materialized: true}
      - {name: tag.k, type: list<string>}
      - {name: tag.v, type: list<string>}
  - {name: early, rows: 0, bytes: 0, engine: View, view: SELECT id FROM loans WHERE id < 9000}
  - name: before
    rows: 0
    bytes: 0
    engine: View
    view: "SELECT id FROM loans WHERE id < {last:Int64}"
  - {name: endless, rows: 0, bytes: 0, engine: View, view: SELECT * FROM endless}
