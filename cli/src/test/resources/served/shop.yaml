tables:
  - name: orders
    rows: 10M
    bytes: 2G
    columns: [{name: id, type: int64}, {name: shop_id, type: int64}]
  - name: shops
    rows: 40k
    bytes: 4M
    columns: [{name: id, type: int64}, {name: city, type: string}]
  - name: </script><img src=x onerror=alert(1)>
    rows: 10
    bytes: 1K
    columns: [{name: id, type: int64}, {name: <b>&amp;\N, type: string}]
