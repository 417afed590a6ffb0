# A month of daily tables is read as one.
engine: chyt
catalog: ../../../examples/clique.yaml
settings: {clique.instances: 5, max_threads: 8}
sql: |
  SELECT count() FROM concatYtTablesRange('//shop/visits', '2025-12-01', '2025-12-31') WHERE url LIKE '%cart%'
expect: {secondaryQueries: 5, inputStreams: 40}
