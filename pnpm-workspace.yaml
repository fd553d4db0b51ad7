packages:
  - cli
  - packages/*
  - services/*
  - test-e2e

onlyBuiltDependencies:
  - "@swc/core"
  - esbuild

ignoredBuiltDependencies:
  - "@parcel/watcher"
  - unrs-resolver

# Every library has one version, and each runs on Node 20.
catalog:
  "@anthropic-ai/sdk": ~1.25.0
  "@kubernetes/client-node": 1.4.0
  "@lezer/common": ^1.2.3
  "@lezer/highlight": ^1.2.1
  "@lezer/lr": ^1.4.2
  "@modelcontextprotocol/sdk": ^1.32.0
  "@nats-io/jetstream": 3.4.0
  "@nats-io/transport-node": 3.4.0
  "@opentelemetry/api": ~1.9.0
  "@opentelemetry/context-async-hooks": ~2.12.0
  "@opentelemetry/exporter-trace-otlp-http": ~0.223.0
  "@opentelemetry/resources": ~2.12.0
  "@opentelemetry/sdk-trace-base": ~2.12.0
  "@prometheus-io/lezer-promql": ~0.315.0
  "@redis/client": ^5.8.0
  "@seriousme/openapi-schema-validator": ^2.5.0
  "@slack/socket-mode": ^2.0.7
  "@tanstack/react-query": ^5.109.0
  "@types/express": ^5.0.6
  "@types/js-yaml": ^4.0.9
  "@types/luxon": ^3.7.6
  "@types/mdast": ^4.0.4
  "@types/mustache": ^4.2.6
  "@types/pg": ^8.23.1
  "@types/pg-copy-streams": ^1.2.5
  "@types/pngjs": ^6.0.5
  "@types/react": ^19.2.0
  "@types/react-dom": ^19.2.0
  axe-core: ^4.14.1
  commander: ^14.0.0
  cookie: ^1.0.2
  csv-stringify: ^6.6.0
  diff: ^8.0.2
  drizzle-orm: ^0.45.4
  eventsource-parser: ^3.1.2
  express: ^5.3.0
  fastest-levenshtein: ^1.0.16
  got: ^14.6.6
  http-proxy-agent: ^7.0.2
  https-proxy-agent: ^7.0.6
  js-yaml: ^4.1.0
  jsonrepair: ^3.13.0
  luxon: ^3.7.2
  mdast-util-from-markdown: ^2.1.0
  mdast-util-gfm: ^3.1.0
  mdast-util-to-markdown: ^2.1.2
  micromark-extension-gfm: ^3.0.0
  mustache: ^4.2.0
  node-html-markdown: ^2.0.0
  nodemailer: ^11.4.1
  oidc-provider: ^8.8.1
  openai: ^6.49.0
  openid-client: ^6.8.1
  p-limit: ^7.3.3
  pg: ^8.23.1
  pg-copy-streams: ^7.0.0
  pino: ^10.4.0
  playwright-core: ^1.66.1
  pngjs: ^7.0.0
  postal-mime: ^4.2.1
  prom-client: ^15.1.3
  re2js: ^2.12.0
  react: ^19.3.1
  react-dom: ^19.3.1
  smtp-server: ^3.21.7
  stemmer: ^2.0.1
  string-width: ^7.2.0
  unbash: 6.0.6
  wouter: ^3.13.0
  ws: ^8.23.4
  yaml: ^2.9.1
  zod: ^4.6.7
