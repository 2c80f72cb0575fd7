# Millrace on one machine, with its API on 127.0.0.1:8080. Run deploy/make-env once, then:
#   docker compose -f deploy/compose.yaml up --build --wait
name: millrace

x-settings: &settings
  KAFKA_BOOTSTRAP_SERVERS: kafka:9092
  MILLRACE_INSTALLATION: ${MILLRACE_INSTALLATION:-millrace}
  MILLRACE_KEYS: ${MILLRACE_KEYS:?run deploy/make-env}
  MILLRACE_REPORTING_URL: jdbc:postgresql://postgres:5432/reporting
  MILLRACE_REPORTING_USER: reporting
  MILLRACE_REPORTING_PASSWORD: ${REPORTING_PASSWORD:?run deploy/make-env}
  MILLRACE_STORE_ENDPOINT: http://store:9000
  MILLRACE_STORE_BUCKET: millrace
  MILLRACE_STORE_ACCESS_KEY: millrace
  MILLRACE_STORE_SECRET_KEY: ${STORE_SECRET_KEY:?run deploy/make-env}
  MILLRACE_SCRATCH: /scratch

x-service: &service
  build: {context: .., dockerfile: deploy/Dockerfile}
  restart: unless-stopped
  stop_grace_period: 40s
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  read_only: true
  # This is memory, so the commands put temporary files, such as parts of objects on their way to S3, in /scratch.
  tmpfs: ["/tmp:exec"]
  volumes: [/scratch]
  environment: *settings
  depends_on:
    kafka: {condition: service_healthy}
    postgres: {condition: service_healthy}
    store: {condition: service_healthy}
  healthcheck:
    test:
      - CMD
      - bash
      - -c
      - exec 3<>/dev/tcp/127.0.0.1/8080 && printf 'GET /q/health/ready HTTP/1.0\r\n\r\n' >&3 && grep -q '^HTTP/1.. 200' <&3
    interval: 5s
    start_period: 2m

services:
  config:
    <<: *service
    command: [-Xmx512m, -Djava.io.tmpdir=/scratch, -jar, services/config-service/quarkus-run.jar]
    ports: ["127.0.0.1:8080:8080"]
    environment:
      <<: *settings
      MILLRACE_CONTROL_URL: jdbc:postgresql://postgres:5432/control
      MILLRACE_CONTROL_USER: control
      MILLRACE_CONTROL_PASSWORD: ${CONTROL_PASSWORD:?run deploy/make-env}
      MILLRACE_ADMIN_TOKEN: ${MILLRACE_ADMIN_TOKEN:?run deploy/make-env}
      MILLRACE_LOOKUP_URL: http://lookup:8080

  extract:
    <<: *service
    command: [-Xmx256m, -Djava.io.tmpdir=/scratch, -jar, services/extract-service/quarkus-run.jar]
    environment:
      <<: *settings
      MILLRACE_PSEUDONYM_KEY: ${MILLRACE_PSEUDONYM_KEY:?run deploy/make-env}

  transform:
    <<: *service
    command: [-Xmx512m, -Djava.io.tmpdir=/scratch, -jar, services/transform-service/quarkus-run.jar]

  lookup:
    <<: *service
    command: [-Xmx2g, -Djava.io.tmpdir=/scratch, -jar, services/lookup-service/quarkus-run.jar]
    environment:
      <<: *settings
      MILLRACE_API_URL: http://config:8080

  publish:
    <<: *service
    command: [-Xmx256m, -Djava.io.tmpdir=/scratch, -jar, services/publish-service/quarkus-run.jar]

  # It asks for no login, so only this file's network can reach it.
  kafka:
    image: apache/kafka:4.1.2
    restart: unless-stopped
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: PLAINTEXT://:9092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: PLAINTEXT://kafka:9092
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
      KAFKA_LOG_DIRS: /var/lib/kafka/data
    volumes: [kafka:/var/lib/kafka/data]
    healthcheck:
      test: [CMD, bash, -c, "exec 3<>/dev/tcp/127.0.0.1/9092"]
      interval: 5s
      start_period: 1m

  postgres:
    image: postgres:17
    restart: unless-stopped
    command: [postgres, -c, max_connections=300, -c, shared_buffers=512MB, -c, log_min_error_statement=panic]
    shm_size: 1g
    environment:
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?run deploy/make-env}
      CONTROL_PASSWORD: ${CONTROL_PASSWORD:?run deploy/make-env}
      REPORTING_PASSWORD: ${REPORTING_PASSWORD:?run deploy/make-env}
    volumes:
      - postgres:/var/lib/postgresql/data
      - ./databases.sql:/millrace/databases.sql:ro
      - ./memory-gauge.sql:/millrace/memory-gauge.sql:ro
    configs:
      - {source: set-up, target: /docker-entrypoint-initdb.d/set-up.sql}
    healthcheck:
      # Over TCP, since the server listens only on its socket while it is being set up.
      test: [CMD, pg_isready, --host, 127.0.0.1]
      interval: 5s
      start_period: 1m

  # A maintained fork of MinIO, whose own image is no longer published.
  store:
    image: pgsty/silo:RELEASE.2026-09-03T13-18-01Z
    restart: unless-stopped
    command: [server, /data]
    environment:
      MINIO_ROOT_USER: millrace
      MINIO_ROOT_PASSWORD: ${STORE_SECRET_KEY:?run deploy/make-env}
    volumes: [store:/data]
    healthcheck:
      test: [CMD, mc, ready, local]
      interval: 5s
      start_period: 1m

configs:
  # The image runs every script in its folder, and memory-gauge.sql must run only from databases.sql.
  set-up:
    content: \include /millrace/databases.sql

volumes:
  kafka:
  postgres:
  store:
