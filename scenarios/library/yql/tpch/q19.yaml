engine: yql
catalog: ../../../catalogs/tpch-sf1.json
query: q19.sql
