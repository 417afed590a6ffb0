engine: yql
catalog: ../../../catalogs/tpch-sf1.json
query: q15.sql
