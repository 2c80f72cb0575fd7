# A query on DuckDB that takes a parameter and joins the lookup table from catalog.yaml.
kind: Query
name: monthly_best_seller
engine: duckdb
parameters:
  - {name: since, type: date, value: 2026-09-01}
sql: |
  SELECT strftime(o.placed_at, '%Y-%m') AS month, c.name AS product, sum(o.quantity) AS sold
  FROM job.orders o
  JOIN catalog__t c ON CAST(c.id AS INTEGER) = o.product_id
  WHERE o.placed_at >= {{since}}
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
