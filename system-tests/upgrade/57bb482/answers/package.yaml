kind: Connection
name: shop
type: postgres
url: jdbc:postgresql://127.0.0.1:15432/shop
user: shop
---
kind: DataModel
name: contacts
connection: shop
objects:
  contact:
    key: id
    changed: changed
    optOut:
      column: opted_out
      keep: []
---
kind: Query
name: of_country
engine: postgres
sql: SELECT id FROM person__csv WHERE country = {{country}}
parameters: []
inputs: []
output:
  file: result
unmasked: false
---
kind: Query
name: sales
engine: postgres
sql: SELECT id, amount, length({{key}}) AS key_length FROM sale__csv
parameters:
  - type: encrypted
    name: key
inputs: []
output:
  file: result
  lookupTable: sales
unmasked: false
---
kind: Subscription
name: chosen_in_filter
type: target
enabled: true
testMode: false
parameters:
  - type: string
    name: country
extract:
  - table: person
    connection: shop
    as: result
    enabled: true
    columns:
      - id
    filter: country = {{country}}
    delta:
      column: changed
    distinct: false
    keep: false
    maskOptOuts: true
steps: []
publish:
  format:
    type: csv
  archive: none
  to:
    - connection: files
      whenEmpty: publish
      headers: {}
load: []
triggers:
  schedule: []
  onChange: false
  after: []
notify: []
keepStreams: 30d
---
kind: Subscription
name: chosen_in_query
type: target
enabled: true
testMode: false
parameters:
  - type: string
    name: country
extract:
  - table: person
    connection: shop
    as: person
    enabled: true
    delta:
      column: changed
    distinct: false
    keep: false
    maskOptOuts: true
steps:
  - query: of_country
    enabled: true
publish:
  format:
    type: csv
  archive: none
  to:
    - connection: files
      whenEmpty: publish
      headers: {}
load: []
triggers:
  schedule: []
  onChange: false
  after: []
notify: []
keepStreams: 30d
---
kind: Subscription
name: contacts
type: target
enabled: true
testMode: false
parameters: []
extract:
  - model: contacts
    enabled: true
    objects: all
    includeReference: false
    maskOptOuts: true
    delta: true
steps: []
publish:
  format:
    type: csv
  archive: none
  to:
    - connection: files
      whenEmpty: publish
      headers: {}
load: []
triggers:
  schedule: []
  onChange: false
  after: []
notify: []
keepStreams: 30d
---
kind: Subscription
name: inbox
type: target
enabled: true
testMode: false
parameters: []
extract:
  - file: inbox/*.csv
    connection: files
    as: input
    enabled: true
    pick: new
    ifMissing: fail
    keep: false
steps: []
publish:
  format:
    type: csv
  archive: none
  to:
    - connection: files
      whenEmpty: publish
      headers: {}
load: []
triggers:
  schedule: []
  onChange: false
  after: []
notify: []
keepStreams: 30d
---
kind: Subscription
name: people
type: target
enabled: true
testMode: false
parameters: []
extract:
  - table: person
    connection: shop
    as: person
    enabled: true
    columns:
      - id
      - name
    delta:
      column: changed
    distinct: false
    keep: false
    pseudonymize:
      - name
    maskOptOuts: true
steps: []
publish:
  format:
    type: csv
  archive: none
  to:
    - connection: files
      whenEmpty: publish
      headers: {}
load:
  - dataset: person
    table: people
    key: []
    enabled: true
triggers:
  schedule: []
  onChange: false
  after: []
notify: []
keepStreams: 36500d
---
kind: Subscription
name: sale_changes
type: target
enabled: true
testMode: false
parameters: []
extract:
  - table: sale
    connection: shop
    as: sale
    enabled: true
    distinct: false
    keep: false
    maskOptOuts: true
steps:
  - query: sales
    enabled: true
  - enabled: true
    changes:
      key:
        - id
      ignore: []
publish:
  format:
    type: csv
  archive: none
  to:
    - connection: files
      whenEmpty: publish
      headers: {}
load: []
triggers:
  schedule: []
  onChange: false
  after: []
notify: []
keepStreams: 30d
---
kind: Subscription
name: yearly
type: target
enabled: true
testMode: false
parameters: []
extract:
  - table: sale
    connection: shop
    as: sale
    enabled: true
    distinct: false
    keep: false
    maskOptOuts: true
steps: []
load: []
triggers:
  schedule:
    - cron: 0 3 1 1 *
      timeZone: UTC
      mode: delta
      parameters: {}
  onChange: false
  after: []
notify: []
keepStreams: 30d
