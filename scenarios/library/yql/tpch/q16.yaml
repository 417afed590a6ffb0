engine: yql
catalog: ../../../catalogs/tpch-sf1.json
query: q16.sql
