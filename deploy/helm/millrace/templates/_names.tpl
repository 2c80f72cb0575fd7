{{/* What the names of a release's objects start with. */}}
{{- define "millrace.name" -}}
{{ ternary .Release.Name (printf "%s-millrace" .Release.Name) (contains "millrace" .Release.Name) | trunc 50 | trimSuffix "-" }}
{{- end }}

{{/* What selects a release's pods. */}}
{{- define "millrace.release" -}}
app.kubernetes.io/name: millrace
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{/* The templates below take (list $ serviceName). */}}
{{- define "millrace.selector" -}}
{{ include "millrace.release" (first .) }}
app.kubernetes.io/component: {{ last . }}
{{- end }}

{{- define "millrace.metadata" -}}
{{- $root := first . -}}
name: {{ include "millrace.name" $root }}-{{ last . }}
namespace: {{ $root.Release.Namespace | quote }}
labels:
  {{- include "millrace.selector" . | nindent 2 }}
  app.kubernetes.io/version: {{ $root.Chart.AppVersion | quote }}
  app.kubernetes.io/managed-by: {{ $root.Release.Service }}
{{- end }}
