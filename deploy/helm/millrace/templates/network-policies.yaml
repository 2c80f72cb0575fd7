{{- if .Values.networkPolicy.enabled }}
{{- range $name, $service := .Values.services }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "millrace.metadata" (list $ $name) | nindent 2 }}
spec:
  podSelector:
    matchLabels:
      {{- include "millrace.selector" (list $ $name) | nindent 6 }}
  policyTypes: [Ingress{{ if $service.egress }}, Egress{{ end }}]
  ingress:
    {{- with $.Values.networkPolicy.scrapers }}
    - ports: [{port: http}]
      from: {{ toJson . }}
    {{- end }}
    {{- with get (dict "config" "lookup" "lookup" "config") $name }}
    - ports: [{port: http}]
      from:
        - podSelector:
            matchLabels:
              {{- include "millrace.selector" (list $ .) | nindent 14 }}
    - ports: [{port: http}]
      from: {{ toJson $.Values.networkPolicy.clients }}
    {{- end }}
  {{- with $service.egress }}
  egress: {{ toJson . }}
  {{- end }}
{{- end }}
{{- end }}
