# Names that must stay text in a page.
engine: tajo
catalog: shop.yaml
sql: |
  SELECT "<b>&amp;\N", count(*) -- </style></pre><script>alert(2)</script>
  FROM orders
  JOIN "</script><img src=x onerror=alert(1)>" ON shop_id = "</script><img src=x onerror=alert(1)>".id
  GROUP BY "<b>&amp;\N"
