# docs/guides/deploy.md walks through an installation.

image:
  # Required: where you pushed the image that the Dockerfile builds.
  repository: ""
  # Default: the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

# A Secret with the keys that `dod credentials` prints. Each pod is given only its own.
# The single pod needs only DOD_ADMIN_TOKEN and DOD_INGEST_TOKEN, and the chart makes the Secret if it is missing.
existingSecret: dod-agent

# Without postgres.host and nats.servers, one pod runs every service, with its own Postgres and NATS on one volume.
singlePod:
  size: 20Gi
  # Default: the cluster's default class.
  storageClass: ""
  # Turn this off with Argo CD or `helm template`, which cannot see the existing Secret and would make new tokens.
  generateCredentials: true
  resources:
    requests: { cpu: 250m, memory: 768Mi }
    limits: { memory: 2Gi }

postgres:
  # With this and nats.servers, each service runs in pods of its own.
  host: ""
  port: 5432
  database: dod
  # Owns the database and has CREATEROLE. Only the migration signs in as it, with POSTGRES_PASSWORD.
  owner: dod
  # The query of the address, such as sslmode=verify-full.
  parameters: ""

nats:
  # HOST:PORT of each server. They must include the output of `dod nats-users`.
  servers: []
  tls: false

# The address at which people reach the dashboard. Default: the Ingress's host.
externalUrl: ""

# The configuration file. It becomes a ConfigMap, so write each secret as ${NAME} and list it under `variables`.
config: {}

# Where each ${NAME} comes from. `key` defaults to the name. With `services`, the others get a placeholder value.
#   SLACK_SIGNING_SECRET: {secret: slack, key: signing-secret, services: [ingest]}
#   SLACK_APP_TOKEN: {secret: slack, key: app-token, services: [ingest]}
#   PD_KEY: {secret: pagerduty, key: routing-key, services: [notifier]}
#   PD_SIGNING_SECRET: {secret: pagerduty, key: signing-secret, services: [ingest]}
#   PD_API_KEY: {secret: pagerduty, key: api-key, services: [conversation]}
#   SMTP_PASSWORD: {secret: smtp, key: password, services: [notifier]}
variables: {}

rbac:
  # The namespaces in which the executor may change things. Empty means all.
  changeNamespaces: []
  # The API groups whose custom resources diagnose may list. A report names the kinds that it was not allowed to.
  operatorGroups:
    - acme.cert-manager.io
    - argoproj.io
    - autoscaling.k8s.io
    - cert-manager.io
    - core.strimzi.io
    - external-secrets.io
    - gateway.networking.k8s.io
    - helm.toolkit.fluxcd.io
    - image.toolkit.fluxcd.io
    - kafka.strimzi.io
    - keda.sh
    - kustomize.toolkit.fluxcd.io
    - monitoring.coreos.com
    - notification.toolkit.fluxcd.io
    - postgresql.cnpg.io
    - snapshot.storage.k8s.io
    - source.toolkit.fluxcd.io
  # Further groups, such as those of your own operators or of Crossplane's providers.
  extraOperatorGroups: []
  # Lets the executor roll Helm releases back in changeNamespaces, which must then be set. Helm keeps its history in
  # Secrets, so the executor can then read and change every Secret in those namespaces.
  helmRollback: false
  # Further RBAC rules for that, if your charts hold other kinds, such as Roles or custom resources.
  helmRollbackRules: []

ingress:
  enabled: false
  className: ""
  host: ""
  # A Secret with the host's certificate.
  tlsSecret: ""
  annotations: {}

# Both need the Prometheus Operator.
serviceMonitor:
  enabled: false
  interval: 30s
  labels: {}
prometheusRule:
  enabled: false
  labels: {}

# For every service, and for the migration.
defaults:
  replicas: 2
  resources:
    requests: { cpu: 50m, memory: 192Mi }
    limits: { memory: 512Mi }
  podSecurityContext:
    runAsNonRoot: true
    runAsUser: 1000
    runAsGroup: 1000
    fsGroup: 1000
    seccompProfile: { type: RuntimeDefault }
  env: []
  volumes: []
  volumeMounts: []
  podAnnotations: {}
  serviceAccountAnnotations: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}
  priorityClassName: ""

# A key here replaces the same key of `defaults`, whole.
services:
  ingest: {}
  correlate: {}
  diagnose:
    resources:
      requests: { cpu: 100m, memory: 256Mi }
      limits: { memory: 1Gi }
  safety-audit: {}
  executor: {}
  notifier: {}
  conversation: {}
  learning:
    resources:
      requests: { cpu: 50m, memory: 256Mi }
      limits: { memory: 1Gi }
  console: {}
