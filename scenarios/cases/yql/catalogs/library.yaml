# A lending library, a few rows a table, as in the tests whose plans the cases restate.
tables:
  - name: loans
    rows: 40
    bytes: 1320
    chunks: 1
    layout: columnar
    columns: &loans
      - {name: reader, type: int64, nullable: false, bytes: 320}
      - {name: book, type: int64, nullable: false, bytes: 320}
      - {name: days, type: int64, nullable: false, bytes: 320}
      - {name: desk, type: string, nullable: false, bytes: 320}
  - {name: holds, rows: 30, bytes: 1310, chunks: 1, layout: columnar, columns: *loans}
  - {name: ledger, rows: 40, bytes: 1320, chunks: 1, layout: columnar, sortedBy: [reader, book], columns: *loans}
  - {name: fines, rows: 30, bytes: 1310, chunks: 1, layout: columnar, sortedBy: [reader, book], columns: *loans}
  - {name: renewals, rows: 20, bytes: 1300, chunks: 1, layout: columnar, sortedBy: [reader, book], columns: *loans}
  - name: readers
    rows: 20
    bytes: 500
    chunks: 1
    layout: columnar
    columns: &readers
      - {name: reader, type: int64, nullable: false, bytes: 160}
      - {name: name, type: string, nullable: false, bytes: 160}
      - {name: town, type: string, nullable: false, bytes: 160}
  - {name: members, rows: 20, bytes: 500, chunks: 1, layout: columnar, sortedBy: [reader], uniqueKeys: true, columns: *readers}
  - name: books
    rows: 25
    bytes: 825
    chunks: 1
    layout: columnar
    columns:
      - {name: book, type: int64, nullable: false, bytes: 200}
      - {name: title, type: string, nullable: false, bytes: 200}
      - {name: authors, type: list<string>, nullable: false, bytes: 200}
      - {name: topics, type: list<string>, nullable: false, bytes: 200}
