# Loads a lookup table from a file, merges changes into it, and fills a column from it with a rule.
# Upload the three CSV files to inbox/ in the file area, apply this file, and run
# load_matrix, update_matrix and fill_specialties in that order.
kind: Query
name: matrix_from_file
description: The specialty for each designation and product
direction: inbound
sql: |
  SELECT "SE_designation__c" AS designation,
         "SE_Product__r.Name" AS product_name,
         "SE_Specialty__r.SE_External_id__c" AS external_id
  FROM job.input_file
output: {lookupTable: specialty_matrix}
---
kind: Subscription
name: load_matrix
type: source
extract:
  - {file: inbox/matrix.csv, connection: files, as: input_file}
steps:
  - query: matrix_from_file
---
kind: Query
name: matrix_with_changes
description: The specialty for each designation and product
direction: inbound
sql: |
  WITH changed (designation, product_name, external_id) AS (
    SELECT "SE_designation__c", "SE_Product__r.Name", "SE_Specialty__r.SE_External_id__c" FROM job.input_file
  )
  SELECT m.designation, m.product_name, m.external_id
  FROM specialty_matrix__t m
  WHERE NOT EXISTS (SELECT 1 FROM changed c WHERE c.designation = m.designation AND c.product_name = m.product_name)
  UNION ALL
  SELECT designation, product_name, external_id FROM changed
output: {lookupTable: specialty_matrix}
---
kind: Subscription
name: update_matrix
type: source
extract:
  - {file: inbox/matrix_changes.csv, connection: files, as: input_file}
steps:
  - query: matrix_with_changes
  - check: {unique: [designation, product_name]}
---
kind: Subscription
name: fill_specialties
extract:
  - {file: inbox/providers.csv, connection: files, as: providers}
steps:
  - rules:
      - "specialty = LOOKUP('specialty_matrix__t', 'external_id', designation: designation, product_name: product)"
publish:
  to: [{connection: files}]
