{{- if .Values.autoscaling.enabled }}
{{- $prefix := include "millrace.name" . }}
{{- range $name, $service := omit .Values.services "config" }}
{{- $series := printf `{namespace="%s", pod=~"%s-config-.*", stage="%s"}` $.Release.Namespace $prefix $name }}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  {{- include "millrace.metadata" (list $ $name) | nindent 2 }}
spec:
  scaleTargetRef: {name: {{ $prefix }}-{{ $name }}}
  minReplicaCount: {{ $service.replicas }}
  maxReplicaCount: {{ max $service.replicas $.Values.autoscaling.maxReplicas }}
  advanced:
    horizontalPodAutoscalerConfig:
      behavior:
        scaleDown: {stabilizationWindowSeconds: {{ $.Values.autoscaling.scaleDownSeconds }}}
  triggers:
    - type: prometheus
      metadata:
        serverAddress: {{ quote $.Values.autoscaling.prometheusUrl }}
        # Every replica of config-service gives the same gauges.
        query: {{ printf "max(millrace_stages_waiting%s + millrace_stages_running%s)" $series $series | quote }}
        threshold: {{ quote $service.slots }}
        # No answer must not read as no work.
        ignoreNullValues: "false"
{{- end }}
{{- end }}
