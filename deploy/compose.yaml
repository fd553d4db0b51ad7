# Each service in its own container, with its own Postgres role and NATS user. See docs/guides/deploy.md.
name: dod-agent

x-dod: &dod
  image: dod-agent
  pull_policy: never
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-service: &service
  <<: *dod
  restart: unless-stopped
  stop_grace_period: 30s
  entrypoint: [dod, serve, --host, 0.0.0.0]
  configs: [{ source: dod, target: /etc/dod-agent/dod.yaml }]
  depends_on:
    migrate: { condition: service_completed_successfully }
    nats: { condition: service_started }
  healthcheck:
    test: [CMD, node, -e, "fetch('http://127.0.0.1:8080/ready').then((reply) => process.exit(reply.ok ? 0 : 1))"]
    interval: 30s
    start_period: 30s

# Add each ${NAME} of dod.yaml here.
x-environment: &environment
  DOD_CONFIG: /etc/dod-agent/dod.yaml
  DOD_REDACTION_KEY: ${DOD_REDACTION_KEY:?write the output of dod credentials to deploy/.env}

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    command: [postgres, -c, max_connections=200]
    environment:
      POSTGRES_USER: dod
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, which the temporary server of the first start does not answer.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, dod]
      interval: 5s
      start_period: 60s

  migrate:
    <<: *dod
    command: [migrate, --roles]
    env_file: .env
    environment:
      DATABASE_URL: postgres://dod:${POSTGRES_PASSWORD}@postgres/dod
    depends_on:
      postgres: { condition: service_healthy }

  nats-users:
    <<: *dod
    entrypoint: [sh, -c, dod nats-users > /home/node/users.json]
    env_file: .env
    # A new volume takes the owner of the folder that it is mounted on.
    volumes: ["nats-users:/home/node"]

  nats:
    image: nats:2.11
    restart: unless-stopped
    command: [--config, /etc/nats/nats.conf]
    configs: [{ source: nats, target: /etc/nats/nats.conf }]
    volumes: ["nats:/data", "nats-users:/etc/nats/users:ro"]
    depends_on:
      nats-users: { condition: service_completed_successfully, restart: true }

  ingest:
    <<: *service
    command: [ingest]
    ports: ["127.0.0.1:8081:8080"]
    environment:
      <<: *environment
      NATS_URL: nats://ingest:${NATS_PASSWORD_INGEST}@nats:4222
      DOD_INGEST_TOKEN: ${DOD_INGEST_TOKEN}

  correlate:
    <<: *service
    command: [correlate]
    environment:
      <<: *environment
      NATS_URL: nats://correlate:${NATS_PASSWORD_CORRELATE}@nats:4222
      DATABASE_URL: postgres://dod_correlate:${POSTGRES_PASSWORD_CORRELATE}@postgres/dod

  diagnose:
    <<: *service
    command: [diagnose]
    # volumes: ["./read.kubeconfig:/kubeconfig:ro"]
    environment:
      <<: *environment
      NATS_URL: nats://diagnose:${NATS_PASSWORD_DIAGNOSE}@nats:4222
      DATABASE_URL: postgres://dod_diagnose:${POSTGRES_PASSWORD_DIAGNOSE}@postgres/dod
      # KUBECONFIG: /kubeconfig

  safety-audit:
    <<: *service
    command: [safety-audit]
    environment:
      <<: *environment
      NATS_URL: nats://safety-audit:${NATS_PASSWORD_SAFETY_AUDIT}@nats:4222
      DATABASE_URL: postgres://dod_safety_audit:${POSTGRES_PASSWORD_SAFETY_AUDIT}@postgres/dod

  executor:
    <<: *service
    command: [executor]
    # volumes: ["./change.kubeconfig:/kubeconfig:ro"]
    environment:
      <<: *environment
      NATS_URL: nats://executor:${NATS_PASSWORD_EXECUTOR}@nats:4222
      DATABASE_URL: postgres://dod_executor:${POSTGRES_PASSWORD_EXECUTOR}@postgres/dod
      # KUBECONFIG: /kubeconfig

  notifier:
    <<: *service
    command: [notifier]
    environment:
      <<: *environment
      NATS_URL: nats://notifier:${NATS_PASSWORD_NOTIFIER}@nats:4222
      DATABASE_URL: postgres://dod_notifier:${POSTGRES_PASSWORD_NOTIFIER}@postgres/dod

  conversation:
    <<: *service
    command: [conversation]
    environment:
      <<: *environment
      NATS_URL: nats://conversation:${NATS_PASSWORD_CONVERSATION}@nats:4222
      DATABASE_URL: postgres://dod_conversation:${POSTGRES_PASSWORD_CONVERSATION}@postgres/dod

  learning:
    <<: *service
    command: [learning]
    environment:
      <<: *environment
      NATS_URL: nats://learning:${NATS_PASSWORD_LEARNING}@nats:4222
      DATABASE_URL: postgres://dod_learning:${POSTGRES_PASSWORD_LEARNING}@postgres/dod

  console:
    <<: *service
    command: [console]
    ports: ["127.0.0.1:8080:8080"]
    environment:
      <<: *environment
      NATS_URL: nats://console:${NATS_PASSWORD_CONSOLE}@nats:4222
      DATABASE_URL: postgres://dod_console:${POSTGRES_PASSWORD_CONSOLE}@postgres/dod
      DOD_ADMIN_TOKEN: ${DOD_ADMIN_TOKEN}

configs:
  dod: { file: ./dod.yaml }
  nats: { file: ./nats.conf }

volumes:
  postgres:
  nats:
  nats-users:
