{{/* A service's environment, from (list $ serviceName). */}}
{{- define "millrace.env" -}}
{{- $values := (first .).Values }}
{{- $prefix := include "millrace.name" (first .) }}
{{- $name := last . }}
{{- $service := get $values.services $name }}

{{- $plain := dict
      "KAFKA_BOOTSTRAP_SERVERS" $values.kafka.bootstrapServers
      "KAFKA_SECURITY_PROTOCOL" $values.kafka.securityProtocol
      "MILLRACE_INSTALLATION" $values.installation
      "MILLRACE_REPORTING_URL" $values.reporting.url
      "MILLRACE_REPORTING_USER" $values.reporting.user
      "MILLRACE_STORE_ENDPOINT" $values.store.endpoint
      "MILLRACE_STORE_REGION" $values.store.region
      "MILLRACE_STORE_BUCKET" $values.store.bucket
      "AWS_ENDPOINT_URL_STS" $values.webIdentity.stsEndpoint
      "MILLRACE_SCRATCH" "/scratch"
      "MILLRACE_LOG_JSON" "true"
      "OTEL_EXPORTER_OTLP_ENDPOINT" $values.otlpEndpoint }}
{{- $secret := dict
      "MILLRACE_KEYS" "keys"
      "MILLRACE_REPORTING_PASSWORD" "reporting-password" }}

{{- if eq $values.store.identity "worker" }}
  {{- $_ := required "store.identity is worker, so set webIdentity.stsEndpoint" $values.webIdentity.stsEndpoint }}
  {{- $_ := set $plain "MILLRACE_STORE_IDENTITY" "worker" }}
{{- else }}
  {{- $_ := set $secret "MILLRACE_STORE_ACCESS_KEY" "store-access-key" }}
  {{- $_ := set $secret "MILLRACE_STORE_SECRET_KEY" "store-secret-key" }}
{{- end }}

{{- if hasPrefix "SASL" $values.kafka.securityProtocol }}
  {{- $_ := set $plain "KAFKA_SASL_MECHANISM" $values.kafka.saslMechanism }}
  {{- $_ := set $secret "KAFKA_SASL_JAAS_CONFIG" "kafka-jaas-config" }}
{{- end }}
{{- with $values.kafka.caFile }}
  {{- $_ := required "kafka.caFile names an entry of caSecret, which is not set" $values.caSecret }}
  {{- $_ := set $plain "KAFKA_SSL_TRUSTSTORE_TYPE" "PEM" }}
  {{- $_ := set $plain "KAFKA_SSL_TRUSTSTORE_LOCATION" (printf "/etc/millrace/ca/%s" .) }}
{{- end }}

{{- if eq $name "config" }}
  {{- $_ := set $plain "MILLRACE_CONTROL_URL" $values.control.url }}
  {{- $_ := set $plain "MILLRACE_CONTROL_USER" $values.control.user }}
  {{- $_ := set $plain "MILLRACE_LOOKUP_URL" (printf "http://%s-lookup:8080" $prefix) }}
  {{- $_ := set $secret "MILLRACE_CONTROL_PASSWORD" "control-password" }}
  {{- $_ := set $secret "MILLRACE_ADMIN_TOKEN" "admin-token" }}
  {{- with $values.oidc.issuer }}
    {{- $ingress := ternary (printf "https://%s" $values.ingress.host) "" $values.ingress.enabled }}
    {{- $_ := set $plain "MILLRACE_OIDC_ISSUER" . }}
    {{- $_ := set $plain "MILLRACE_OIDC_CLIENT_ID" $values.oidc.clientId }}
    {{- $_ := set $plain "MILLRACE_OIDC_ROLES_CLAIM" $values.oidc.rolesClaim }}
    {{- $_ := set $plain "MILLRACE_OIDC_SCOPES" $values.oidc.scopes }}
    {{- $_ := set $plain "MILLRACE_OIDC_AUDIENCE" $values.oidc.audience }}
    {{- $_ := set $plain "MILLRACE_OIDC_CONSOLE_URL" ($values.oidc.consoleUrl | default $ingress) }}
    {{- with $values.oidc.clientSecretEntry }}
      {{- $_ := set $secret "MILLRACE_OIDC_CLIENT_SECRET" . }}
    {{- end }}
  {{- end }}
{{- else }}
  {{- $_ := set $plain "MILLRACE_WORKER_SLOTS" $service.slots }}
  {{- $_ := set $plain "MILLRACE_WORKER_INTERACTIVE_SLOTS" $service.interactiveSlots }}
  {{- $_ := set $plain "MILLRACE_WORKER_DRAIN" (printf "%ds" (int $values.drainSeconds)) }}
{{- end }}
{{- if eq $name "extract" }}
  {{- $_ := set $secret "MILLRACE_PSEUDONYM_KEY" "pseudonym-key" }}
{{- else if eq $name "lookup" }}
  {{- $_ := set $plain "MILLRACE_API_URL" (printf "http://%s-config:8080" $prefix) }}
{{- end }}

{{- $secret = mergeOverwrite $secret ($service.secretEnv | default dict) }}
{{- range $variable, $value := mergeOverwrite $plain $values.env ($service.env | default dict) }}
{{- if and (toString $value) (not (hasKey $secret $variable)) }}
- name: {{ $variable }}
  {{- /* Helm would print the number 10000000 as 1e+07. */}}
  value: {{ ternary $value (toJson $value) (kindIs "string" $value) | quote }}
{{- end }}
{{- end }}
{{- range $variable, $key := $secret }}
- name: {{ $variable }}
  valueFrom:
    secretKeyRef: {name: {{ $values.existingSecret | quote }}, key: {{ $key | quote }}}
{{- end }}
{{- end }}
