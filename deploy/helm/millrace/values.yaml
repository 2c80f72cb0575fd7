image:
  # Build it from deploy/Dockerfile, and push it to a registry that the cluster can read.
  repository: millrace
  # Empty means the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
  # As in [{name: registry-login}].
  pullSecrets: []

# A Secret that you create; the chart holds no secret of its own. Each service gets only the entries that it needs:
# keys, admin-token, pseudonym-key, control-password, reporting-password,
# with store.identity keys store-access-key and store-secret-key, with SASL kafka-jaas-config, and with single sign-on oidc-client-secret.
existingSecret: millrace

# A Secret of PEM certificates of private authorities. Every service sees its entries under /etc/millrace/ca.
caSecret: ""

# Starts the names of topics and consumer groups. Each installation on a Kafka cluster needs its own.
installation: millrace

kafka:
  bootstrapServers: kafka:9093
  # SASL_SSL, SSL, SASL_PLAINTEXT or PLAINTEXT.
  securityProtocol: SASL_SSL
  # SCRAM-SHA-512, SCRAM-SHA-256 or PLAIN.
  saslMechanism: SCRAM-SHA-512
  # The entry of caSecret that signs the brokers' certificates. Empty means the public authorities.
  caFile: ""

# PostgreSQL 17 or later, as deploy/databases.sql sets it up. For a private authority, put
# sslrootcert=/etc/millrace/ca/<entry of caSecret> in place of sslfactory.
control:
  url: jdbc:postgresql://postgres:5432/control?sslmode=verify-full&sslfactory=org.postgresql.ssl.DefaultJavaSSLFactory
  user: control
reporting:
  url: jdbc:postgresql://postgres:5432/reporting?sslmode=verify-full&sslfactory=org.postgresql.ssl.DefaultJavaSSLFactory
  user: reporting

store:
  # Empty means AWS.
  endpoint: ""
  region: us-east-1
  bucket: millrace
  # keys takes them from existingSecret; worker uses webIdentity. Roles, encryption and ACLs are MILLRACE_STORE_* settings, for `env`.
  identity: keys

# The pods' own identity at S3, for the store and for connections that an admin allows it.
webIdentity:
  # A ServiceAccount that you create, for which the cluster sets AWS_WEB_IDENTITY_TOKEN_FILE and AWS_ROLE_ARN, as EKS does.
  serviceAccount: ""
  # The token service, as in https://sts.eu-west-1.amazonaws.com.
  stsEndpoint: ""

# Single sign-on for the console and the API. Register https://<ingress.host>/sign-in/sso/return with the provider.
oidc:
  # Empty turns it off.
  issuer: ""
  clientId: millrace
  # The entry of existingSecret that holds the client's secret. Empty means a public client.
  clientSecretEntry: oidc-client-secret
  # The claim of the ID token that lists millrace-viewer, -operator, -editor or -admin.
  rolesClaim: groups
  # The scopes to ask for besides openid. Add groups if the provider sends groups only then.
  scopes: email profile
  # The aud that the API demands of the provider's tokens. Empty means the client id.
  audience: ""
  # The console's address as browsers know it. Empty means https://<ingress.host>, or with no ingress the request's own.
  consoleUrl: ""

# The OTLP/HTTP address of a collector, as in http://collector:4318. Empty turns traces off.
otlpEndpoint: ""

# More settings for every service, as in {QUARKUS_LOG_LEVEL: WARN}.
env: {}

# How long a worker's stages get to finish when its pod is stopped. The rest go to other workers, at no attempt's cost.
drainSeconds: 120

# Any service also takes:
#   env           settings of its own, as in {QUARKUS_MAILER_HOST: smtp.example.org}
#   secretEnv     settings from existingSecret, as in {QUARKUS_MAILER_PASSWORD: smtp-password}
#   volumes, volumeMounts     as in a pod, for folder connections
#   nodeSelector, tolerations as in a pod
#   egress        NetworkPolicy rules; with any, the service can reach only those. Remember DNS
# A worker runs up to `slots` stages of jobs at once, and `interactiveSlots` previews, tests and editor queries beside them.
# It has `scratch` of its node's disk for them. config's holds the files that people upload.
# The scheduler sets that disk aside only if `resources` requests ephemeral-storage.
services:
  config:
    replicas: 2
    scratch: 20Gi
    heap: 512m
    resources:
      requests: {cpu: 500m, memory: 512Mi}
      limits: {memory: 1536Mi}
  extract:
    replicas: 2
    slots: 4
    interactiveSlots: 2
    scratch: 20Gi
    heap: 256m
    # A slot that is busy with Parquet may take 1 GB outside the heap.
    resources:
      requests: {cpu: 500m, memory: 384Mi}
      limits: {memory: 6656Mi}
  transform:
    replicas: 2
    slots: 2
    interactiveSlots: 2
    scratch: 100Gi
    heap: 512m
    # Each slot may run an engine in a child process, which is killed at 1.25 times its limit plus 512 MB.
    # So the pod's limit is (slots + interactiveSlots) x 1792Mi, and 1Gi for the worker itself.
    env:
      MILLRACE_QUERY_MEMORY_LIMIT: 1G
      MILLRACE_QUERY_DISK_LIMIT: 40G
    resources:
      requests: {cpu: "1", memory: 1Gi}
      limits: {memory: 8192Mi}
  lookup:
    replicas: 2
    slots: 4
    interactiveSlots: 2
    scratch: 1Gi
    # Half of it caches lookup tables.
    heap: 2g
    resources:
      requests: {cpu: 500m, memory: 1536Mi}
      limits: {memory: 2560Mi}
  publish:
    replicas: 2
    slots: 4
    interactiveSlots: 2
    scratch: 20Gi
    heap: 256m
    # A slot that is busy with Parquet may take 1 GB outside the heap.
    resources:
      requests: {cpu: 500m, memory: 384Mi}
      limits: {memory: 4608Mi}

# Scales each worker to its waiting plus running stages, divided by its slots. `replicas` is then the least it has.
# It needs KEDA, and a Prometheus that scrapes config-service.
autoscaling:
  enabled: false
  prometheusUrl: http://prometheus-operated.monitoring.svc:9090
  maxReplicas: 10
  # How long demand must stay low before workers are removed.
  scaleDownSeconds: 300

# A PodMonitor and alert rules for the Prometheus Operator, and a dashboard for Grafana's sidecar.
monitoring:
  enabled: false
  # The labels by which your Prometheus selects monitors and rules.
  labels: {}

networkPolicy:
  enabled: true
  # Who may call the API and lookup-service, as NetworkPolicy peers. Empty means anyone; calls still need a token.
  # If you name any, name your ingress controller too.
  clients: []
  # Who may scrape metrics. Nobody else can reach the extract, transform and publish pods.
  scrapers:
    - namespaceSelector:
        matchLabels: {kubernetes.io/metadata.name: monitoring}

ingress:
  enabled: false
  host: ""
  className: ""
  # The Secret with the host's certificate. Leave it empty only if TLS ends in front of the cluster.
  tlsSecret: millrace-tls
  # Lift your controller's limits here: uploads can be large, and a `wait` holds its reply for up to 10 minutes.
  annotations: {}
