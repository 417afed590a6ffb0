engine: yql
catalog: ../../../catalogs/tpch-sf1.json
query: q04.sql
