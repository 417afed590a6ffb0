engine: yql
catalog: ../../../catalogs/tpch-sf1.json
query: q10.sql
