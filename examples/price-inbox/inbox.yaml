# Merges the price lists that arrive in a folder into a reporting table, and puts them away.
kind: Connection
name: price_share
type: folder
path: ${PRICES_FOLDER}
---
kind: Subscription
name: price_inbox
type: source
testMode: false
extract:
  - file: inbox/prices*.csv
    connection: price_share
    as: prices
    pick: new
    moveTo: done/{{job.id}}
    ifMissing: skip
load:
  - {dataset: prices, table: inbox_prices, key: [sku]}
