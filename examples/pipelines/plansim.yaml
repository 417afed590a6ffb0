# Every .sql file under this directory is checked with what stands here.
version: 1
engine: yql
catalog: stats/catalog.yaml
settingsFile: cluster.sql
libraries: [lib/]
params:
  day: 2025-12-01
# expect: {headroom: 1.5x}
# exclude: [drafts/]
