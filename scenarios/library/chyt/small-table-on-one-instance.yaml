# A table under 64M is one stream, whatever the size of the clique.
engine: chyt
catalog: ../../../examples/clique.yaml
settings: {clique.instances: 5, max_threads: 8}
sql: |
  SELECT name FROM "//shop/shops"
expect: {secondaryQueries: 1}
