{{- range $name, $service := .Values.services }}
{{- $this := list $ $name }}
{{- $worker := ne $name "config" }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "millrace.metadata" $this | nindent 2 }}
spec:
  {{- if not (and $worker $.Values.autoscaling.enabled) }}
  replicas: {{ $service.replicas }}
  {{- end }}
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  selector:
    matchLabels:
      {{- include "millrace.selector" $this | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "millrace.selector" $this | nindent 8 }}
    spec:
      {{- with $.Values.webIdentity.serviceAccount }}
      serviceAccountName: {{ quote . }}
      {{- end }}
      automountServiceAccountToken: false
      # A Service named kafka would otherwise set KAFKA_* variables, which the services take for client properties.
      enableServiceLinks: false
      terminationGracePeriodSeconds: {{ add (ternary $.Values.drainSeconds 0 $worker) 30 }}
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      imagePullSecrets: {{ toJson $.Values.image.pullSecrets }}
      nodeSelector: {{ toJson ($service.nodeSelector | default dict) }}
      tolerations: {{ toJson ($service.tolerations | default list) }}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              {{- include "millrace.selector" $this | nindent 14 }}
      containers:
        - name: {{ $name }}
          image: "{{ $.Values.image.repository }}:{{ $.Values.image.tag | default $.Chart.AppVersion }}"
          imagePullPolicy: {{ $.Values.image.pullPolicy }}
          args:
            - -Xmx{{ $service.heap }}
            {{- /* Parts of objects wait in the temporary folder on their way to S3, and /tmp is small. */}}
            - -Djava.io.tmpdir=/scratch
            - -jar
            - services/{{ $name }}-service/quarkus-run.jar
          env:
            {{- include "millrace.env" $this | trim | nindent 12 }}
          ports:
            - {name: http, containerPort: 8080}
          startupProbe:
            httpGet: {path: /q/health/started, port: http}
            periodSeconds: 2
            timeoutSeconds: 5
            failureThreshold: 150
          livenessProbe:
            httpGet: {path: /q/health/live, port: http}
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /q/health/ready, port: http}
            periodSeconds: 5
            timeoutSeconds: 5
          {{- if has $name (list "config" "lookup") }}
          # Calls keep arriving until the pod has left its Service.
          lifecycle:
            preStop:
              sleep: {seconds: 5}
          {{- end }}
          resources: {{ toJson $service.resources }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
            - {name: scratch, mountPath: /scratch}
            {{- if $.Values.caSecret }}
            - {name: ca, mountPath: /etc/millrace/ca, readOnly: true}
            {{- end }}
            {{- range $service.volumeMounts }}
            - {{ toJson . }}
            {{- end }}
      volumes:
        - {name: tmp, emptyDir: {sizeLimit: 2Gi}}
        - {name: scratch, emptyDir: {sizeLimit: {{ $service.scratch }}}}
        {{- with $.Values.caSecret }}
        - {name: ca, secret: {secretName: {{ quote . }}}}
        {{- end }}
        {{- range $service.volumes }}
        - {{ toJson . }}
        {{- end }}
{{- end }}
