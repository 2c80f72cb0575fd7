# The console derives its forms from the model's records. This file only improves on what it derives, so a new field
# needs no entry. A key is a field's name, `Record.field` (which wins), or `variant.name` for one kind of a union.
#
#   label, help, example   the words at the field
#   item, key, seed        what a member and its key are called, and what a new one starts as
#   default                what the model assumes; a true-or-false field with one is a switch
#   derived                the default follows from other keys, and an empty field shows it
#   pairedWith             a second list, whose items stand beside this one's
#   options, suggest       a menu's values with their labels; values that a text field offers
#   pick, pickKey          values from elsewhere (see Pick); `ticks` shows them as check boxes
#   first                  comes before the other fields, which depend on it
#   rare                   waits under "Add option" until it is set
#   unless                 hidden while another key has one of these values, or with [] any value
#   code, lines            an SQL editor; a box of several lines
#   keepsEmpty             a blank field is the empty text, not an absent value
#   redraws, previews      other fields depend on it; each item has a Preview button

# Shared by many records
name: {help: The permanent code that other definitions use}
enabled: {default: true, rare: true}
not: {default: false}
trim: {default: false, rare: true}
ignoreCase: {default: false, rare: true}
descending: {default: false}
keep: {default: false, rare: true, label: Keep as a stream, help: Even if only steps read it}
distinct: {default: false, rare: true, label: Remove duplicates}
as: {label: Dataset name, help: SQL reads it as job.name}
parameters: {item: parameter, help: "Values that fill {{name}} in SQL, paths, filters and headers."}
query: {pick: queries}
subscription: {pick: subscriptions}
headers: {item: header, rare: true}
outcome: {options: {any: Any outcome}}
variant.string: {label: Text}
variant.boolean: {label: True or false}
variant.encrypted: {label: Encrypted value, help: Never shown again or logged}
variant.queryResult: {help: The one value that another query gives}
variant.relativeDate: {help: A date that moves with the job}
variant.preset: {pick: datePresets, item: preset, example: startOfLastMonth}
variant.customDate: {label: Custom}
Text.name: {help: null}
Flag.name: {help: null}
FixedDate.name: {help: null}
Relative.name: {help: null}
Encrypted.name: {help: null}
QueryResult.name: {help: null}
FixedDate.value: {example: 2027-01-31}
Relative.value: {label: Date}
Encrypted.value: {help: Leave it empty to keep the stored one}
offset: {default: 0, help: "Periods to add; -1 is the one before"}
range: {default: default, options: {default: Same moment, start: Start of the period, end: End of the period}}
calendar: {default: default}
fiscalYearStart: {rare: true, help: A month from 1 to 12}
asOf: {rare: true, help: "The date to count from, in place of the job's"}
format: {rare: true, example: yyyy-MM-dd, help: A .NET date format}

# Connections
url: {label: URL}
PostgresConnection.url: {example: "jdbc:postgresql://host:5432/database"}
MysqlConnection.url: {example: "jdbc:mysql://host:3306/database"}
HttpConnection.url: {example: "https://api.example.org/v1"}
HttpConnection.headers: {rare: false, label: Secret headers, help: Leave a value empty to keep the stored one.}
redirectHosts: {rare: true, help: Other hosts that a download may be redirected to}
password: {help: Leave it empty to keep the stored one}
secretKey: {help: Leave it empty to keep the stored one}
privateKey: {lines: true, rare: true, help: In place of a password}
passphrase: {rare: true}
certificate: {lines: true, rare: true, help: "The server's own, in PEM"}
hostKey: {example: "SHA256:…", help: "To learn it, enter unknown and test the connection"}
pseudonyms: {help: How pseudonymized columns are hashed, default: hmacSha256, options: {hmacSha256: Keyed SHA-256, sha1: Plain SHA-1, sha256: Plain SHA-256, sha512: Plain SHA-512}}
sessionToken: {rare: true, help: For temporary keys}
identity: {rare: true, help: In place of keys, options: {worker: "The workers' own"}}
roleArn: {rare: true, label: Role ARN, help: A role to assume}
externalId: {rare: true, label: External ID, help: "What the role's trust policy asks for"}
stsEndpoint: {rare: true, label: STS endpoint, help: The token service that grants the role}
encryption: {rare: true, options: {s3: SSE-S3, kms: SSE-KMS}}
kmsKey: {rare: true, label: KMS key, help: By default the server chooses}
acl: {rare: true, label: ACL, suggest: [private, bucket-owner-read, bucket-owner-full-control]}
region: {default: us-east-1}
endpoint: {help: Leave it empty for AWS}
tls: {label: TLS, default: explicit, redraws: true}
FtpConnection.port: {derived: true}
SftpConnection.port: {default: 22}
FolderConnection.path: {example: /srv/exports}
variant.postgres: {label: PostgreSQL, help: Extract tables and views}
variant.mysql: {label: MySQL or MariaDB, help: Extract tables and views}
variant.s3: {label: S3, help: Read and deliver files in a bucket}
variant.folder: {help: Read and deliver files where the workers run}
variant.sftp: {label: SFTP, help: Read and deliver files over SSH}
variant.ftp: {label: FTP, help: Read and deliver files over FTP with TLS}

# Data models
DataModel.connection: {pick: databases}
reference: {label: Reference table, pick: sourceTables}
DataModel.objects: {item: object, help: The kinds of record and how they hang together.}
ModelObject.table: {help: "By default the object's name"}
ModelObject.key: {rare: false, help: null}
changed: {label: Change date, pick: sourceColumns}
recordState: {pick: sourceColumns}
optOut: {label: Opt-out, rare: true, help: The flag of records that are masked}
parent: {rare: true, help: The record above this one in a hierarchy}
owner: {rare: true, help: The record that this one is part of}
Link.column: {pick: sourceColumns}
Link.object: {pick: objects}
OptOut.column: {pick: sourceColumns}
OptOut.keep: {default: null, rare: false, label: Columns left in clear, help: null, pick: sourceColumns}

# Queries
direction: {help: Unset fits both types of subscription, options: {inbound: Inbound (source subscriptions), outbound: Outbound (target subscriptions)}}
engine: {default: postgres, options: {postgres: PostgreSQL, h2: H2, duckdb: DuckDB}}
sql: {label: SQL, code: true, pick: sqlWords, unless: {builder: []}, help: "One SELECT. job.x is a dataset (x__csv as text), x__t a lookup table, x__ct a custom table, and x a reporting table."}
builder: {rare: true, help: Build the SQL from a form}
limit: {rare: true, help: The most rows}
unmasked: {default: false, rare: true, help: Read opted-out records in clear (admins only)}
changesOnly: {default: false, rare: true, label: Meant for changes alone, help: "Allows joins, totals and tables that are made of a job's changes alone"}
inputs: {label: Streams, item: stream, help: "What earlier jobs left, to read as job.name. The job's own datasets need no entry."}
Input.subscription: {first: true}
Input.dataset: {pick: streamDatasets, first: true}
Input.as: {derived: true, label: Read as, help: "By default the dataset's name"}
streams: {label: Stream, pick: streams, default: latest}
output: {help: Where the rows go. A step needs one or more.}
Output.file: {help: "Without .csv"}
lookupTable: {help: Without __t}
customTable: {help: Without __ct}
select: {item: column, help: "With none, every column."}
Builder.from: {label: From}
Builder.joins: {item: join, rare: true, help: Rows of another table beside these.}
where: {item: condition, help: All must hold.}
Builder.groupBy: {item: group, rare: true, help: By default whatever is not aggregated.}
pivot: {rare: true, help: A result column for each value of a column}
orderBy: {item: order}
Source.table: {pick: sqlTables, redraws: true}
Source.as: {label: Alias, help: null}
Join.table: {pick: sqlTables, redraws: true}
Join.as: {label: Alias, help: null}
Join.keep: {label: Keep, help: null, rare: false, default: matched, options: {matched: Matched rows, left: All rows on the left, right: All rows on the right, both: All rows of both}}
Join.match: {item: match, key: Column, pickKey: sqlColumns, pick: sqlColumns}
Join.type: {rare: true, label: Compare as}
type: {suggest: [text, integer, "decimal(12,2)", boolean, date, timestamp, instant]}
Term.column: {pick: sqlColumns}
Term.value: {rare: true, help: "A constant or a {{parameter}}"}
Term.as: {label: Header, help: null, redraws: true}
expression: {rare: true, help: Any SQL expression}
Criterion.column: {pick: sqlColumns, unless: {any: [], all: []}}
Criterion.not: {rare: true}
Criterion.any: {rare: true}
Criterion.all: {rare: true}
Ordering.column: {pick: sqlSortKeys, help: A header or a column}
Spread.column: {pick: sqlColumns}

# Subscriptions
Subscription.type: {default: target, redraws: true, options: {target: Target (exports data), source: Source (brings data in)}}
Subscription.enabled: {rare: false}
system: {help: The system that it serves}
testMode: {derived: true, help: Loads and publishes nothing. By default yes for a source}
timeout: {default: 24h, rare: true, label: Time limit, help: A job that takes longer fails}
keepStreams: {default: 30d, rare: true, help: "How long a job's datasets stay readable"}
extract: {item: extract, previews: true, help: "Where the data comes from. With none, queries read the reporting database alone."}
variant.table: {help: A table or view of a database}
variant.http: {label: HTTP, help: Data that a web server gives or takes}
variant.file: {help: Files that match a pattern}
variant.model: {label: Data model, help: Objects with their related records}
table: {pick: sourceTables}
TableExtract.connection: {pick: databases, first: true}
TableExtract.as: {derived: true, help: "By default the table's name"}
TableOptions.as: {rare: true}
columns: {pick: datasetColumns, example: "Name or index, then Enter"}
TableExtract.columns: {pick: sourceColumns, ticks: true, example: null, help: "With none, all columns"}
TableOptions.columns: {label: Fields, pick: sourceColumns, ticks: true, example: null, help: "With none, all fields"}
types: {rare: true, item: type, key: Column, pickKey: sourceColumns, suggest: [text, boolean, integer, bigint, "numeric(12,2)", date, timestamp, timestamptz], help: Give columns another type}
key: {rare: true, pick: sourceColumns, help: By default the primary key}
filter: {example: "country = 'US'", help: One SQL condition}
joins: {rare: true, item: join, help: Keep the rows that match another table}
"on": {label: Matching columns, item: match, key: Column of the narrowed table}
created: {label: Creation date, rare: true, help: Keep the rows that were created in a period}
Created.column: {pick: sourceColumns}
Created.from: {example: 2027-01-01}
Created.to: {suggest: [now]}
delta: {rare: true, help: Read only what changed since the last job}
Delta.column: {label: Change date, pick: sourceColumns}
Delta.filter: {label: Delta filter, help: For delta jobs only}
lookBack: {example: 15m, help: How late a row may become visible}
batchSize: {rare: true, help: Rows fetched at a time}
maxStringLength: {rare: true, help: Longer text is cut}
pseudonymize: {rare: true, pick: sourceColumns, help: Columns to hash}
maskOptOuts: {label: Mask opt-outs, default: true, rare: true}
model: {label: Data model, pick: models}
ModelExtract.objects: {label: File and field selection}
variant.allObjects: {label: Export all objects and fields}
variant.someObjects: {label: Select objects and fields, item: object, key: Object, pickKey: objects}
variant.noObjects: {label: Export none}
recordStates: {suggest: [VALID, UNDER_REVIEW], unless: {objects: [none]}, help: "With none, every state"}
related: {label: Hierarchy, item: related records, unless: {objects: [none]}, help: Parents and owned records of those selected.}
levels: {default: 1}
applyFilters: {default: false, label: Apply filters to related records}
includeReference: {default: false, label: Include reference data}
ModelExtract.delta: {default: true, label: Changes only}
FileExtract.file: {example: "inbox/orders*.csv"}
FileExtract.connection: {pick: fileConnections, default: files}
FileExtract.format: {label: File definition, help: "What is left empty is found from the file", example: null}
HttpExtract.format: {label: File definition, help: "What is left empty is found from the file", example: null}
HttpExtract.http: {label: Path, example: /sales.csv}
onePage: {rare: true, default: false, label: First page only}
HttpExtract.connection: {pick: httpConnections, first: true}
pick: {default: all, label: Files to read, options: {all: All that match, newest: The newest, new: Those not yet read}}
moveTo: {rare: true, help: The folder for files that were read}
ifMissing: {rare: true, default: fail}
delimiter: {options: {",": Comma, ";": Semicolon, "|": Pipe, "\t": Tab}}
SourceFormat.type: {options: &formats {csv: CSV, json: JSON, jsonl: JSON Lines, parquet: Parquet, xlsx: Excel}}
quote: {rare: true, default: '"', keepsEmpty: true, options: {'"': Double quote, "'": Single quote, "": None}}
header: {default: true, label: Header row}
encoding: {rare: true, suggest: [UTF-8, UTF-16LE, windows-1252, ISO-8859-1]}
skipRows: {rare: true, help: The lines above the header}
skipLastRows: {rare: true, help: "The rows below the table, such as totals"}
records: {rare: true, label: Path to the rows, help: "In JSON, as in data.items. A dot is the document itself."}
decimal: {rare: true, label: Decimal mark, help: "A comma for 1.234,50, a point for 1,234.50. For the columns under Types."}
dateFormat: {rare: true, help: As in dd.MM.yyyy. For the columns under Types.}
sheet: {rare: true}
entry: {rare: true, help: The entries of a zip archive to read}

# Steps
steps: {item: step, previews: true, help: They run in this order. Drag a handle or press its arrow keys to reorder them.}
QueryStep.name: {rare: true, label: Step name, help: For reports and errors}
TabularStep.name: {rare: true, label: Step name, help: For reports and errors}
TabularStep.from: {rare: true, pick: datasets, help: "The dataset to read, in place of the previous step's"}
TabularStep.as: {rare: true, help: "Keep the input, and name the result"}
variant.query: {help: Run a saved query}
variant.changes: {help: Keep the rows that differ from the last job's}
variant.check: {help: Fail the job unless the rows are as stated}
variant.distinct: {help: Drop repeated rows}
variant.filter: {help: Keep or remove rows}
variant.findReplace: {label: Find and replace, help: Replace values, seed: {findReplace: {find: "", replace: ""}}}
variant.insertColumn: {help: Add a column with one value}
variant.joinColumns: {help: String columns together}
variant.mapHeaders: {help: Rename columns, seed: {mapHeaders: {columns: [null], to: [null]}}}
variant.pivot: {help: Turn rows into columns}
variant.rowNumbers: {help: Number the rows}
variant.rules: {help: Set columns from expressions and lookups}
variant.selectColumns: {help: "Keep, drop or reorder columns"}
variant.sort: {help: Order the rows}
variant.splitColumn: {help: Cut a column at a separator}
variant.stack: {help: Put other datasets below this one}
variant.unpivot: {help: Turn columns into rows}
variant.column: {label: Comparison}
variant.any: {label: Any of}
variant.all: {label: All of}
column: {pick: datasetColumns}
Changes.key: {rare: false, pick: datasetColumns, help: null}
ignore: {pick: datasetColumns}
unique: {pick: datasetColumns}
notNull: {pick: datasetColumns}
except: {pick: datasetColumns}
fromColumn: {pick: datasetColumns, help: A name or an index from 0}
toColumn: {pick: datasetColumns, help: By default the last}
action: {options: {keep: Keep the rows that match, remove: Remove the rows that match}}
any: {label: Any of, item: alternative, unless: {all: []}}
all: {label: All of, item: condition, unless: {any: []}}
equals: {unless: {oneOf: [], lessThan: [], atMost: [], greaterThan: [], atLeast: [], contains: [], startsWith: [], endsWith: [], matches: [], blank: []}}
Comparison.type: {label: Compare as, rare: true}
oneOf: {rare: true}
lessThan: {rare: true}
atMost: {rare: true}
greaterThan: {rare: true}
atLeast: {rare: true}
contains: {rare: true}
startsWith: {rare: true}
endsWith: {rare: true}
matches: {rare: true, help: A regular expression}
blank: {rare: true}
find: {keepsEmpty: true, help: It may be the empty text}
replace: {label: Replace with, keepsEmpty: true}
FindReplace.match: {default: exact, options: {exact: The whole cell, regex: A regular expression}}
matchesOnly: {default: false, rare: true, help: Replace only the part that matches}
MapHeaders.columns: {pairedWith: to, item: column, example: Name or index}
MapHeaders.to: {label: New names, item: new name}
InsertColumn.name: {label: Column name, help: null}
RowNumbers.name: {label: Column name, help: null, default: row_number}
start: {default: 1}
at: {label: Position, rare: true, help: An index from 0; by default last}
Distinct.keep: {label: Row to keep, help: null, default: null}
JoinColumns.keep: {label: Keep the columns, help: null}
SplitColumn.keep: {label: Keep the column, help: null}
rules: {item: rule, lines: true, example: "total = CAST(price AS DECIMAL(9,2)) * 2"}
by: {item: sort key}
with: {pick: datasets}

# Delivery
publish: {item: delivery, help: "The files that a job makes, and where they go.", seed: {to: [{connection: files}]}}
datasets: {rare: true, help: Which datasets are delivered}
variant.lastDatasets: {label: The results of the last steps}
variant.allDatasets: {label: All datasets}
variant.someDatasets: {label: Chosen datasets, pick: datasets, ticks: true}
Publish.format: {label: File format, rare: false, help: null, example: null}
Format.type: {label: Format, default: csv, redraws: true, options: *formats}
Format.delimiter: {default: ","}
quoteAll: {rare: true, default: false}
lineEnding: {rare: true, default: lf, options: {lf: LF, crlf: CRLF}}
bom: {label: Byte order mark, rare: true, default: false}
nullAs: {rare: true}
archive: {default: none}
Publish.to: {label: Destinations, item: destination}
Target.connection: {pick: destinations}
Target.path: {example: "outbound/{{subscription}}/{{job.id}}"}
fileName: {rare: true, example: "{{dataset}}_{{job.time}}.csv"}
manifest: {rare: true, default: true}
direct: {rare: true, default: false, help: "Write the final name at once, for a drop box that allows no rename"}
whenEmpty: {rare: true, default: publish}
ifExists: {rare: true, label: If the file exists, help: "Unset, changes wait until the last file is collected, and whole data replaces it"}
method: {rare: true, default: post, help: For HTTP, options: {post: POST, put: PUT, patch: PATCH}}
batchRows: {rare: true, help: Rows in each HTTP request}
load: {item: load, help: Datasets that go into the reporting database.}
Load.dataset: {pick: datasets, redraws: true}
Load.table: {derived: true, pick: null, help: "By default the dataset's name"}
Load.key: {pick: null}
Load.mode: {help: "Unset merges changes, and else replaces"}
triggers: {help: "What starts a job, besides a request."}
schedule: {label: Schedules, item: schedule}
cron: {example: "30 2 * * *", help: "Minute, hour, day, month, weekday"}
timeZone: {pick: timeZones, default: UTC}
Schedule.mode: {default: delta}
Schedule.parameters: {rare: true, item: value, help: "Values for this schedule's jobs"}
onChange: {default: false, label: Run when it or its queries change}
after: {label: After other jobs, item: subscription to follow}
After.outcome: {default: succeeded}
notify: {label: Notifications, item: notification, help: "Who hears of a job's end."}
Notify.outcome: {default: any}
webhook: {rare: true}
Webhook.connection: {pick: httpConnections}
