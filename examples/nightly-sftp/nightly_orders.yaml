# Each night, the orders that are new since the last job go to a partner's SFTP server, in the partner's format.
# It reads the demo's shop: apply ../demo/shop.yaml first.
kind: Connection
name: partner
type: sftp
host: ${PARTNER_HOST}
port: ${PARTNER_PORT}
user: ${PARTNER_USER}
password: ${PARTNER_PASSWORD}
hostKey: ${PARTNER_HOST_KEY}
---
kind: Subscription
name: nightly_orders
extract:
  - table: orders
    connection: shop
    columns: [id, product_id, quantity, placed_at]
    delta: {column: placed_at}
publish:
  format: {delimiter: "|", lineEnding: crlf}
  to:
    - connection: partner
      path: in
      fileName: "ORDERS_{{job.time}}.txt"
      manifest: false
      whenEmpty: skip
triggers:
  schedule: {cron: "30 2 * * *", timeZone: Europe/Paris}
