# Keeps the reporting table video_test in step with the cases that source.sql makes, as raw data for process mining.
#
#   millrace apply -f examples/case-extraction     needs HELPDESK_URL, HELPDESK_USER and HELPDESK_PASSWORD
#   millrace get connection helpdesk tables
#   millrace preview cases
#   millrace run cases                             a delta; the first one reads everything
#   millrace run cases --full
kind: Connection
name: helpdesk
type: mysql
url: ${HELPDESK_URL}
user: ${HELPDESK_USER}
password: ${HELPDESK_PASSWORD}
pseudonyms: sha256
---
kind: Subscription
name: cases
type: source
testMode: false
extract:
  - table: test
    connection: helpdesk
    as: video_test
    columns: [case_key, customer, subject, urgent, status, changed]
    key: [case_key]
    types: {urgent: boolean}
    pseudonymize: [customer]
    batchSize: 1000
    maxStringLength: 20
    distinct: true
    joins:
      - {table: team, on: {team_id: id}, filter: active = 1}
    created: {column: created, from: 2026-01-01, to: now}
    filter: case_key > 5
    delta: {column: changed, filter: status <> 'draft'}
  - {table: team, connection: helpdesk, limit: 100, enabled: false}
load:
  - {dataset: video_test, table: video_test}
triggers:
  schedule: {cron: "0 3 * * *"}
