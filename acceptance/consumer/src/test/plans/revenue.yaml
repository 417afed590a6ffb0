engine: yql
catalog: ../../../../../examples/shop.yaml
query: ../../../../../examples/revenue.sql
expect:
  joins: {never: common}
  totalJobs: {atMost: 500}
