# A query on DuckDB that takes a parameter and joins the lookup table from catalog.yaml.
kind: Query
name: monthly_best_seller
engine: duckdb
parameters:
  - {name: since, type: date, value: 2026-09-01}
sql: |
  SELECT left(o.placed_at, 7) AS month, c.name AS product, sum(CAST(o.quantity AS INTEGER)) AS sold
  FROM orders__csv o
  JOIN catalog__t c ON c.id = o.product_id
  WHERE CAST(left(o.placed_at, 10) AS DATE) >= {{since}}
  GROUP BY month, product
  QUALIFY row_number() OVER (PARTITION BY month ORDER BY sold DESC, product) = 1
  ORDER BY month
output: {file: best_sellers}
---
kind: Subscription
name: best_sellers
extract:
  - {table: orders, connection: shop}
steps:
  - query: monthly_best_seller
publish:
  to: [{connection: files}]
