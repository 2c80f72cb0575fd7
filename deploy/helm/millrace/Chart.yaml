apiVersion: v2
name: millrace
description: The five services of Millrace, a data export platform. Kafka, PostgreSQL and S3 are yours to provide.
type: application
version: 0.1.0
appVersion: 0.1.0-SNAPSHOT
kubeVersion: ">=1.30.0-0"
