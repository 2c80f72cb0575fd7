# Three tables, one query on PostgreSQL, one file.
kind: Query
name: revenue_by_country
sql: |
  SELECT c.country, count(*) AS orders, sum(o.quantity * p.price) AS revenue
  FROM job.orders o
  JOIN job.customers c ON c.id = o.customer_id
  JOIN job.products p ON p.id = o.product_id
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
