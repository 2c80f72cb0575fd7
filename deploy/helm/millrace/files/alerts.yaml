groups:
  - name: millrace
    rules:
      - alert: MillraceDown
        expr: absent(millrace_control_up)
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: No replica of config-service answers, so no job starts or ends.
      - alert: MillraceControlDatabaseDown
        expr: max by (namespace) (millrace_control_up) == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: config-service can't reach the control database. Jobs wait, and none is lost.
      - alert: MillraceNoWorker
        expr: max by (namespace, stage) (millrace_slots) == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: No {{ $labels.stage }} worker is heard. Check its pods, and Kafka if other stages are silent too.
      - alert: MillraceStagesWaiting
        expr: max by (namespace, stage) (millrace_stages_waiting) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Stages keep waiting for a free {{ $labels.stage }} slot. Add workers.
      - alert: MillraceEventsLate
        expr: max by (namespace) (millrace_outbox_lag_seconds) > 60
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: Completion events wait in the outbox. Check Kafka.
      - alert: MillraceJobsFailing
        expr: sum by (namespace) (increase(millrace_jobs_seconds_count{state="FAILED"}[15m])) > 0
        labels: {severity: warning}
        annotations:
          summary: Jobs have failed. List them with `millrace jobs --state FAILED`.
