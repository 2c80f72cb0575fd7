{{- if .Values.monitoring.enabled }}
{{- $metadata := include "millrace.metadata" (list . "monitoring") | fromYaml }}
{{- $selected := merge (dict "labels" (deepCopy .Values.monitoring.labels)) $metadata }}
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata: {{ toJson $selected }}
spec:
  selector:
    matchLabels:
      {{- include "millrace.release" . | nindent 6 }}
  podMetricsEndpoints:
    - {port: http, path: /q/metrics, interval: 15s}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata: {{ toJson $selected }}
spec:
  {{- .Files.Get "files/alerts.yaml" | nindent 2 }}
---
apiVersion: v1
kind: ConfigMap
metadata: {{ merge (dict "labels" (dict "grafana_dashboard" "1")) $metadata | toJson }}
data:
  millrace.json: {{ .Files.Get "files/dashboard.json" | quote }}
{{- end }}
