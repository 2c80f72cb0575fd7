# Each job of collect_orders leaves the file's rows as a stream. quarterly_revenue reads all of those streams,
# keeps the newest version of each order, and adds up the last fiscal quarter.
#
#   ./millrace apply -f examples/streams/orders.yaml
#   ./millrace upload examples/streams/monday.csv streams-example/orders.csv && ./millrace run collect_orders
#   ./millrace upload examples/streams/tuesday.csv streams-example/orders.csv && ./millrace run collect_orders
#   ./millrace run quarterly_revenue        # publishes revenue.csv, as in this folder
kind: Subscription
name: collect_orders
extract:
  - file: streams-example/orders.csv
    connection: files
    as: orders
    types: {ordered_at: timestamp, amount: "numeric(12,2)"}
---
kind: Query
name: revenue_last_quarter
inputs:
  - {as: orders, subscription: collect_orders, dataset: orders, streams: all}
parameters:
  # asOf pins the example to its data. Without it, the quarter moves with the job's time.
  - name: from
    type: relativeDate
    value: {period: quarter, offset: -1, range: start, calendar: fiscal, fiscalYearStart: 4, asOf: 2027-05-17}
  - name: to
    type: relativeDate
    value: {period: quarter, offset: -1, range: end, calendar: fiscal, fiscalYearStart: 4, asOf: 2027-05-17}
  - name: label
    type: relativeDate
    value: {period: quarter, offset: -1, range: end, asOf: 2027-05-17, format: "'to' d MMM yyyy"}
sql: |
  WITH newest AS (
    SELECT DISTINCT ON (id) *
    FROM job.orders
    ORDER BY id, _stream_created_at DESC
  )
  SELECT {{label}} AS period, region, count(*) AS orders, sum(amount) AS revenue
  FROM newest
  WHERE ordered_at BETWEEN {{from}} AND {{to}}
  GROUP BY region
  ORDER BY region
output: {file: revenue}
---
kind: Subscription
name: quarterly_revenue
steps:
  - query: revenue_last_quarter
publish:
  to: [{connection: files}]
