asyncapi: 3.0.0
info:
  title: Millrace job events
  version: "1"
  description: >-
    One CloudEvent, in binary mode, for each ending of a job. Events arrive at least once and in order; drop repeats
    by ce_id. Fields may be added within this version, so ignore those that you don't know.
defaultContentType: application/json

channels:
  completed:
    address: millrace.jobs.completed
    messages:
      jobCompleted: {$ref: "#/components/messages/jobCompleted"}

operations:
  announceCompletion:
    action: send
    channel: {$ref: "#/channels/completed"}

components:
  messages:
    jobCompleted:
      name: dev.millrace.job.completed.v1
      summary: A job has succeeded, failed or been cancelled.
      bindings:
        kafka:
          key: {type: string, description: The subscription's name}
      headers:
        type: object
        required: [ce_specversion, ce_type, ce_id, ce_source, ce_subject, ce_time, content-type]
        properties:
          ce_specversion: {const: "1.0"}
          ce_type: {const: dev.millrace.job.completed.v1}
          ce_id: {type: string, description: The same for a repeat. A retried job's next ending has a new one}
          ce_source: {type: string, pattern: ^/millrace/subscriptions/}
          ce_subject: {type: string, format: uuid, description: The job's id}
          ce_time: {type: string, format: date-time, description: When the job ended}
          content-type: {const: application/json}
      payload:
        type: object
        description: The job's report as a viewer gets it from GET /api/v1/jobs/{id}, without the texts that may quote rows.
        required:
          [id, subscription, state, mode, testMode, trigger, parameters, createdAt, finishedAt, stages, extracts, steps, tables, files]
        properties:
          id: {type: string, format: uuid}
          subscription: {type: string}
          state: {enum: [SUCCEEDED, FAILED, CANCELLED]}
          mode: {enum: [delta, full]}
          testMode: {type: boolean, description: "If true, nothing was published or loaded"}
          trigger:
            type: object
            required: [type]
            properties:
              type: {enum: [manual, schedule, change, job]}
              by: {type: string, description: Who started the job or made the change}
              scheduledFor: {type: string, format: date-time}
              asOf: {type: string, format: date-time, description: A follower's relative dates count from this moment of its leader}
              timeZone: {type: string}
              jobId: {type: string, format: uuid, description: The job whose end started this one}
          parameters:
            type: object
            description: Its values, less encrypted ones and query results
            additionalProperties: {type: string}
          createdAt: {type: string, format: date-time}
          startedAt: {type: string, format: date-time, description: Missing if it never left the queue}
          finishedAt: {type: string, format: date-time}
          stages:
            type: array
            items:
              type: object
              required: [name, state, attempts]
              properties:
                name: {enum: [extract, transform, lookup, publish]}
                state: {enum: [PENDING, SUCCEEDED, FAILED, CANCELLED, SKIPPED]}
                attempts: {type: integer}
                startedAt: {type: string, format: date-time}
                finishedAt: {type: string, format: date-time}
          extracts:
            type: array
            items:
              type: object
              required: [dataset, rows, bytes]
              properties:
                dataset: {type: string}
                rows: {type: integer}
                bytes: {type: integer}
                notes: {type: array, items: {type: string}, description: Never sent; an operator reads them in the job's report}
          steps:
            type: array
            items:
              type: object
              required: [type, name, outputs]
              properties:
                type: {type: string}
                name: {type: string}
                query: {type: string}
                description: {type: string}
                engine: {enum: [postgres, h2, duckdb]}
                sql: {type: string}
                outputs: {type: array, items: {type: string}}
                rows: {type: integer, description: Missing if the step did not finish}
                bytesScanned: {type: integer}
                streams:
                  type: array
                  description: The streams that a query read
                  items:
                    type: object
                    properties:
                      as: {type: string}
                      subscription: {type: string}
                      dataset: {type: string}
                      jobId: {type: string, format: uuid, description: Of the newest}
                      count: {type: integer}
          tables:
            type: array
            items:
              type: object
              required: [name, rows]
              properties:
                name: {type: string}
                rows: {type: integer}
                rowsBefore: {type: integer}
                mode: {enum: [replace, merge, append]}
          files:
            type: array
            description: Those that at least one destination has whole
            items:
              type: object
              required: [name, rows, bytes, sha256, locations]
              properties:
                name: {type: string}
                rows: {type: integer, description: Without the header}
                bytes: {type: integer}
                sha256: {type: string, pattern: "^[0-9a-f]{64}$"}
                locations: {type: array, items: {type: string, description: "connection:path"}}
          deliveries:
            type: array
            description: What each destination has taken of each file, also if the job failed or was cancelled
            items:
              type: object
              required: [destination, file, location, state, rows]
              properties:
                destination: {type: integer, description: "Its place under publish.to, from 0"}
                file: {type: string}
                location: {type: string, description: "connection:path"}
                state: {enum: [pending, partial, unconfirmed, delivered]}
                rows: {type: integer, description: Those that it is known to have}
                sha256: {type: string, pattern: "^[0-9a-f]{64}$", description: "Of the whole file, once sending has begun"}
          notes: {type: array, items: {type: string}}
          abridged:
            type: array
            description: Only if the event was too large for the topic. These fields were emptied; the job's report has them whole
            items: {enum: [parameters, extracts, steps, tables, files, deliveries, notes]}
          notifications: {type: array, description: "Empty, since they are sent after the event is made"}
          error:
            type: object
            description: Why it failed
            required: [code, message]
            properties:
              stage: {enum: [extract, transform, lookup, publish]}
              code: {type: string}
              message: {type: string, description: "Says where an operator reads the message, which may quote rows"}
