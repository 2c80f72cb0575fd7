# Three tables, one query on PostgreSQL, one file.
kind: Query
name: revenue_by_country
sql: |
  SELECT c.country, count(*) AS orders, sum(CAST(o.quantity AS INTEGER) * CAST(p.price AS NUMERIC)) AS revenue
  FROM orders__csv o
  JOIN customers__csv c ON c.id = o.customer_id
  JOIN products__csv p ON p.id = o.product_id
  GROUP BY c.country
  ORDER BY revenue DESC
output: {file: revenue}
---
kind: Subscription
name: revenue
extract:
  - {table: orders, connection: shop}
  - {table: customers, connection: shop}
  - {table: products, connection: shop}
steps:
  - query: revenue_by_country
publish:
  to: [{connection: files}]
