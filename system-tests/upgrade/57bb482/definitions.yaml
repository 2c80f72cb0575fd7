{kind: Connection, name: shop, type: postgres, url: "jdbc:postgresql://127.0.0.1:15432/shop", user: shop, password: shop-password}
---
# Its header looks like a variable that nobody filled. Nothing is sent to it.
{kind: Connection, name: hooks, type: http, url: "https://hooks.example.org", headers: {X-Key: "$${KEY}"}}
---
kind: DataModel
name: contacts
connection: shop
objects:
  contact: {key: id, changed: changed, optOut: {column: opted_out}}
---
kind: Subscription
name: contacts
extract: [{model: contacts}]
publish: {to: [{connection: files}]}
---
kind: Subscription
name: people
keepStreams: 36500d
extract: [{table: person, connection: shop, columns: [id, name], delta: {column: changed}, pseudonymize: [name]}]
publish: {to: [{connection: files}]}
load: [{dataset: person, table: people}]
---
kind: Query
name: sales
sql: SELECT id, amount, length({{key}}) AS key_length FROM sale__csv
parameters: [{name: key, type: encrypted, value: seventeen-letters}]
output: {file: result, lookupTable: sales}
---
kind: Subscription
name: sale_changes
extract: [{table: sale, connection: shop}]
steps: [{query: sales}, {changes: {key: [id]}}]
publish: {to: [{connection: files}]}
---
kind: Query
name: of_country
sql: SELECT id FROM person__csv WHERE country = {{country}}
output: {file: result}
---
kind: Subscription
name: chosen_in_query
parameters: [{name: country, type: string}]
extract: [{table: person, connection: shop, delta: {column: changed}}]
steps: [{query: of_country}]
publish: {to: [{connection: files}]}
---
kind: Subscription
name: chosen_in_filter
parameters: [{name: country, type: string}]
extract: [{table: person, as: result, connection: shop, columns: [id], filter: "country = {{country}}", delta: {column: changed}}]
publish: {to: [{connection: files}]}
---
kind: Query
name: joined
sql: SELECT s.id, p.name FROM sale__csv s JOIN person__csv p ON p.id = s.person
output: {file: result}
---
kind: Subscription
name: joined_deltas
extract:
  - {table: sale, connection: shop, delta: {column: id}}
  - {table: person, connection: shop, delta: {column: changed}}
steps: [{query: joined}]
publish: {to: [{connection: files}]}
---
kind: Subscription
name: inbox
extract: [{file: "inbox/*.csv", connection: files, as: input, pick: new}]
publish: {to: [{connection: files}]}
---
kind: Subscription
name: blocked
extract: [{table: sale, connection: shop}]
publish: {to: [{connection: files, path: blocked}]}
---
kind: Subscription
name: yearly
extract: [{table: sale, connection: shop}]
triggers: {schedule: {cron: "0 3 1 1 *"}}
