{{- range $name := list "config" "lookup" }}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "millrace.metadata" (list $ $name) | nindent 2 }}
spec:
  selector:
    {{- include "millrace.selector" (list $ $name) | nindent 4 }}
  ports:
    - {name: http, port: 8080, targetPort: http}
{{- end }}
