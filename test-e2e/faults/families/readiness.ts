// Containers that run and are not ready.

import { withSidecars } from '../common-cases.ts';
import type { Fault } from '../fault.ts';
import {
  barePod,
  container,
  HEALTHY_SCRIPT,
  httpProbe,
  httpServer,
  httpServerScript,
  logLoopScript,
  pollingClient,
  printScript,
  service,
  workload,
} from '../manifests.ts';
import { waitForEvent, waitForLog, waitForReady, waitSeconds } from '../steps.ts';

const failing = (kind: string) => waitForEvent(new RegExp(`${kind} probe failed`), 8);

const unready = (name: string, app: string, once: string[], ever: string[], ...signature: string[]): Fault => ({
  name,
  steps: [
    [
      httpServer(
        app,
        { container: { readinessProbe: httpProbe({ path: '/ready' }) } },
        `${printScript(...once)}; ${logLoopScript(...ever)}`,
      ),
    ],
    waitForEvent(/Readiness probe failed.*404/, 5),
    waitSeconds(10),
  ],
  finds: ['readiness-failing', `Deployment/${app}`, ...signature],
});

export const readiness: Fault[] = [
  {
    name: 'readiness-on-wrong-port-with-a-caller',
    steps: [
      [
        httpServer('stock', { container: { readinessProbe: httpProbe({ port: 9090 }) } }),
        service('stock'),
        pollingClient('web', 'STOCK_URL', 'http://stock/'),
      ],
      failing('Readiness'),
      waitForLog('web', /ERROR/),
    ],
    finds: ['readiness-port', 'Deployment/stock', '9090', '8080'],
  },
  {
    name: 'readiness-names-an-undeclared-port',
    steps: [
      [httpServer('geo', { container: { readinessProbe: httpProbe({ port: 'admin' }) } })],
      waitForEvent(/Readiness probe errored/, 5),
    ],
    finds: ['readiness-port', 'Deployment/geo', 'admin'],
  },
  {
    name: 'readiness-speaks-tls-in-rollout',
    steps: [
      [httpServer('blog', { container: { readinessProbe: httpProbe() } })],
      waitForReady('blog'),
      [httpServer('blog', { container: { readinessProbe: httpProbe({ scheme: 'HTTPS' }) } })],
      failing('Readiness'),
    ],
    finds: ['readiness-protocol', 'Deployment/blog', /HTTPS/i],
  },
  {
    name: 'readiness-speaks-grpc-to-http',
    steps: [
      [httpServer('fraud', { container: { readinessProbe: { grpc: { port: 8080 }, periodSeconds: 2 } } })],
      failing('Readiness'),
    ],
    finds: ['readiness-protocol', 'Deployment/fraud', /grpc/i],
  },
  {
    name: 'readiness-path-absent',
    steps: [
      [
        httpServer('reviews', {
          container: {
            readinessProbe: httpProbe({ path: '/ready' }),
            livenessProbe: httpProbe({}, { failureThreshold: 20 }),
          },
        }),
      ],
      failing('Readiness'),
    ],
    finds: ['readiness-failing', 'Deployment/reviews', '/ready', '404'],
  },
  {
    name: 'readiness-lost-after-serving',
    steps: [
      [
        barePod('replica', {
          script: `(sleep 12; rm /tmp/www/healthz) & ${httpServerScript()}`,
          container: { readinessProbe: httpProbe() },
        }),
      ],
      waitForEvent(/Readiness probe failed.*404/, 8),
    ],
    finds: ['readiness-failing', 'Pod/replica', '/healthz', '404'],
  },
  {
    name: 'sidecar-readiness-command-absent',
    steps: [
      [
        workload('ledger', {
          kind: 'StatefulSet',
          pod: withSidecars(
            container('pooler', HEALTHY_SCRIPT, {
              readinessProbe: { exec: { command: ['pg_isready', '-q'] }, periodSeconds: 2 },
            }),
          ),
        }),
      ],
      waitForEvent(/^Unhealthy/, 8),
      waitSeconds(20),
    ],
    finds: ['readiness-failing', 'StatefulSet/ledger', 'pooler', 'pg_isready'],
  },
  {
    name: 'server-listens-on-loopback',
    steps: [
      [
        httpServer('notes', {
          script: 'echo "Running on http://127.0.0.1:8080"; exec httpd -f -p 127.0.0.1:8080',
          container: { readinessProbe: { tcpSocket: { port: 'http' }, periodSeconds: 2 } },
        }),
        service('notes'),
      ],
      waitForEvent(/^Unhealthy/, 15),
      waitSeconds(10),
    ],
    finds: ['readiness-failing', 'Deployment/notes', '127.0.0.1'],
  },
  {
    name: 'probe-and-port-agree-but-server-moved',
    steps: [
      [
        httpServer('profile', { script: httpServerScript(3000), container: { readinessProbe: httpProbe() } }),
        service('profile'),
      ],
      waitForEvent(/^Unhealthy/, 6),
      waitSeconds(20),
    ],
    finds: ['readiness-port', 'Deployment/profile', '8080', '3000'],
  },
  {
    name: 'readiness-file-never-written',
    steps: [
      [
        workload('consumer', {
          replicas: 2,
          script: 'touch /tmp/ready; echo consuming; exec sleep 86400',
          container: {
            readinessProbe: { exec: { command: ['cat', '/tmp/healthy'] }, periodSeconds: 4, timeoutSeconds: 4 },
          },
        }),
      ],
      waitForEvent(/^Unhealthy/, 8),
      waitSeconds(20),
    ],
    finds: ['readiness-failing', 'Deployment/consumer', '/tmp/healthy'],
  },
  {
    name: 'tcp-readiness-port-seen-early',
    steps: [
      [
        httpServer('feed', { container: { readinessProbe: { tcpSocket: { port: 9090 }, periodSeconds: 3 } } }),
        service('feed'),
      ],
      waitForEvent(/^Unhealthy/, 3),
    ],
    finds: ['readiness-port', 'Deployment/feed', '9090', '8080'],
  },
  {
    name: 'readiness-path-seen-early',
    steps: [
      [httpServer('tags', { container: { readinessProbe: httpProbe({ path: '/ready' }) } }), service('tags')],
      waitForEvent(/^Unhealthy.*404/, 3),
    ],
    finds: ['readiness-failing', 'Deployment/tags', '/ready', '404'],
  },
  unready(
    'unready-says-why-once-at-the-start',
    'suggest',
    ['INFO starting suggest 3.1', 'ERROR index file /var/lib/suggest/terms.idx not found, staying unready'],
    ['INFO GET /metrics 200', 'DEBUG gc pause 2ms'],
    '/var/lib/suggest/terms.idx',
  ),
  unready(
    'unready-waits-for-a-topic-in-json',
    'audit',
    ['{"level":"info","msg":"consumer starting"}'],
    [
      '{"level":"warn","msg":"not ready: topic does not exist","topic":"audit-events-v2"}',
      '{"level":"info","msg":"request","path":"/ready","status":404}',
    ],
    'audit-events-v2',
  ),
  unready(
    'unready-in-chinese-for-a-licence',
    'risk',
    ['2027-01-02 07:00:01 INFO 风控服务启动'],
    [
      '2027-01-02 07:00:02 WARN 许可证文件 /etc/risk/license.key 已过期，服务未就绪',
      '2027-01-02 07:00:02 INFO 心跳正常',
    ],
    '/etc/risk/license.key',
  ),
  {
    name: 'readiness-asks-the-metrics-port-by-name',
    steps: [
      [
        httpServer('catalog', {
          container: {
            ports: [
              { name: 'http', containerPort: 8080 },
              { name: 'metrics', containerPort: 9102 },
            ],
            readinessProbe: httpProbe({ port: 'metrics' }),
          },
        }),
        service('catalog', { targetPort: 'http' }),
      ],
      waitForEvent(/Readiness probe failed/, 8),
    ],
    finds: ['readiness-port', 'Deployment/catalog', /9102|metrics/],
  },
];
