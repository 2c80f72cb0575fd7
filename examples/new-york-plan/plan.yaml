# Fetches sales.csv over HTTP and turns it into New York's plan: 384 rows, with no SQL.
#   python3 -m http.server 8000 --bind 127.0.0.1 --directory examples/new-york-plan &
#   SALES_URL=http://127.0.0.1:8000 ./millrace apply -f examples/new-york-plan/plan.yaml
#   ./millrace run new_york_plan
kind: Connection
name: sales_system
type: http
url: ${SALES_URL}
---
kind: Subscription
name: new_york_plan
parameters:
  - {name: year, type: string, value: 2027}
extract:
  - {http: /sales.csv, connection: sales_system, as: plan}
steps:
  - mapHeaders:
      columns: [0, 1, 2, 3, 4, 5, 6, 7]
      to: [Product, Market, Month, Scenario, Sales, COGS, Expenses, Operating Income]
  - unpivot: {fromColumn: 4, nameColumn: Measures, valueColumn: Amount, aggregate: sum}
  - findReplace: {find: Budget, replace: Plan, columns: [3]}
  - filter:
      action: remove
      any:
        - {column: Scenario, equals: Actual}
        - {column: Market, equals: New York, not: true}
  - insertColumn: {name: Year, value: "{{year}}"}
publish:
  to: [{connection: files}]
