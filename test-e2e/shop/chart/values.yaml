# web (nginx) calls catalog, cart and orders. orders calls cart and payments, and payments calls the acquirer.
# catalog and orders use Postgres; catalog and cart use Redis. ../releases.ts lists the versions.
# Each service's `config` is the ConfigMap NAME-config, whose checksum is on the pod template.
services:
  catalog:
    version: 1.4.0
    replicas: 1
    config: {PGHOST: postgres, PGDATABASE: shop, PGUSER: shop, DB_POOL_SIZE: 5, REDIS_URL: "redis://redis:6379"}
    secrets: [PGPASSWORD]
  cart:
    version: 1.4.0
    replicas: 1
    config: {REDIS_URL: "redis://redis:6379"}
  orders:
    version: 1.4.0
    replicas: 1
    config:
      PGHOST: postgres
      PGDATABASE: shop
      PGUSER: shop
      DB_POOL_SIZE: 5
      CART_URL: http://cart:8080
      PAYMENTS_URL: http://payments:8080
      HTTP_TIMEOUT_MS: 6000
    secrets: [PGPASSWORD]
  payments:
    version: 1.4.0
    replicas: 1
    config:
      ACQUIRER_URL: https://acquirer:8443
      NODE_EXTRA_CA_CERTS: /etc/tls/ca.crt
      FRAUD_CHECK_MS: 60
      HTTP_TIMEOUT_MS: 5000
    secrets: [ACQUIRER_KEY]

secrets: {PGPASSWORD: shop-test-password, ACQUIRER_KEY: shop-test-key}

web:
  upstreams: {catalog: "catalog:8080", cart: "cart:8080", orders: "orders:8080"}
  # Further directives for nginx's http block.
  directives: ""

# Visits a minute, of each kind. Only the first two are meant to succeed.
load: {browse: 60, buy: 60, scan: 4, badInput: 2, hangUp: 1, declinedCard: 2, expiredToken: 1, doubleSubmit: 0}

# Prometheus, Alertmanager and the exporters.
monitoring: true
# Alertmanager's webhook_config, such as {url: ..., http_config: {authorization: {credentials: ...}}}.
alertWebhook: {}
# Rules beside those of files/rules.yml.
extraRules: []
# Where the services send spans, as OTLP over HTTP.
otlpEndpoint: ""
