engine: yql
catalog: ../../../catalogs/tpch-sf1.json
query: q18.sql
