# Sales by product go to an HTTP API as JSON, 25 rows a request.
# It reads the demo's shop: apply ../demo/shop.yaml first.
kind: Connection
name: erp
type: http
url: ${ERP_URL}
headers:
  Authorization: Bearer ${ERP_TOKEN}
---
kind: Query
name: sales_by_product
sql: |
  SELECT p.sku, sum(o.quantity * p.price) AS amount
  FROM job.orders o
  JOIN job.products p ON p.id = o.product_id
  GROUP BY p.sku
  ORDER BY p.sku
output: {file: journals}
---
kind: Subscription
name: sales_to_erp
extract:
  - {table: orders, connection: shop}
  - {table: products, connection: shop}
steps:
  - query: sales_by_product
publish:
  format: {type: json}
  to:
    - {connection: erp, path: /journals, batchRows: 25}
notify:
  - {outcome: any, webhook: {connection: erp, path: /jobs}}
