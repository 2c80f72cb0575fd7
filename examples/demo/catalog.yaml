# A query on H2 that writes a file and refreshes the lookup table catalog__t.
kind: Query
name: current_products
description: The products on sale, by SKU
engine: h2
sql: SELECT id, sku, name, price FROM job.products WHERE NOT discontinued ORDER BY sku
output: {file: catalog, lookupTable: catalog}
---
kind: Subscription
name: catalog
extract:
  - {table: products, connection: shop}
steps:
  - query: current_products
publish:
  to: [{connection: files}]
