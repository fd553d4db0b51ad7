// Clients that cannot reach their server, with the log lines that the real ones print.

import { databaseServer } from '../common-cases.ts';
import type { Fault } from '../fault.ts';
import {
  configMap,
  crashScript,
  env,
  httpServer,
  httpServerScript,
  logLoopScript,
  networkPolicy,
  pollingClient,
  service,
  workload,
} from '../manifests.ts';
import { waitForLog, waitForReady, waitForRestarts } from '../steps.ts';

export const clients: Fault[] = [
  {
    name: 'env-source-names-the-headless-service-of-another-release',
    staged: 'log lines',
    steps: [
      [
        ...databaseServer('redis-master', 6379, [
          '1:M 02 Jan 2027 09:12:00.001 * Background saving terminated with success',
        ]),
        configMap('worker-env', { REDIS_HOST: 'staging-redis-master', REDIS_PORT: '6379' }),
      ],
      waitForReady('redis-master'),
      [
        httpServer(
          'worker',
          { container: { envFrom: [{ configMapRef: { name: 'worker-env' } }] } },
          logLoopScript(
            '[ioredis] Unhandled error event: Error: getaddrinfo ENOTFOUND staging-redis-master',
            '    at GetAddrInfoReqWrap.onlookup [as oncomplete] (node:dns:107:26)',
          ),
        ),
      ],
      waitForLog('worker', /ENOTFOUND/, 6),
    ],
    finds: ['dependency-address', 'Deployment/worker', 'staging-redis-master'],
  },
  {
    name: 'grpc-client-dials-the-port-in-its-flag',
    staged: 'log lines',
    steps: [
      [
        workload('pricing', {
          script: httpServerScript(9000),
          container: { ports: [{ name: 'grpc', containerPort: 9000 }] },
        }),
        service('pricing', { name: 'grpc', port: 9000, targetPort: 'grpc' }),
      ],
      waitForReady('pricing'),
      [
        workload('offers', {
          script: crashScript(
            '{"level":"fatal","msg":"cannot load price book","target":"pricing:50051","error":"rpc error: code = DeadlineExceeded desc = context deadline exceeded while waiting for connections to become ready"}',
          ),
          container: { args: ['offers', '--pricing-addr=pricing:50051'] },
        }),
      ],
      waitForRestarts('offers'),
    ],
    finds: ['dependency-port', 'Deployment/offers', '50051', '9000'],
  },
  {
    name: 'host-network-daemon-loses-cluster-names',
    staged: 'log lines',
    steps: [
      [httpServer('collector'), service('collector')],
      waitForReady('collector'),
      [
        workload('host-metrics', {
          kind: 'DaemonSet',
          script: logLoopScript(
            '2027-01-02T09:20:00Z E! [agent] Error writing to outputs.http: Post "http://collector/write": dial tcp: lookup collector on 192.0.2.53:53: no such host',
          ),
          container: env({ COLLECTOR_URL: 'http://collector/write' }),
          pod: { hostNetwork: true, dnsPolicy: 'ClusterFirst' },
        }),
      ],
      waitForLog('host-metrics', /no such host/, 6),
    ],
    finds: ['dependency-dns', 'DaemonSet/host-metrics', /hostNetwork|ClusterFirstWithHostNet/],
  },
  {
    name: 'policy-admits-the-service-port-not-the-pods',
    staged: 'log lines',
    steps: [
      [
        httpServer('inventory'),
        service('inventory'),
        networkPolicy('inventory-in', {
          podSelector: { matchLabels: { app: 'inventory' } },
          ingress: [{ from: [{ podSelector: { matchLabels: { app: 'picker' } } }], ports: [{ port: 80 }] }],
        }),
      ],
      waitForReady('inventory'),
      [
        httpServer(
          'picker',
          { container: env({ INVENTORY_URL: 'http://inventory' }) },
          logLoopScript(
            "ERROR picker.sync HTTPConnectionPool(host='inventory', port=80): Max retries exceeded with url: /stock (Caused by ConnectTimeoutError('Connection to inventory timed out. (connect timeout=3)'))",
          ),
        ),
      ],
      waitForLog('picker', /timed out/, 6),
    ],
    finds: ['network-policy', 'NetworkPolicy/inventory-in', 'picker'],
  },
  {
    name: 'kafka-client-keeps-its-default-address',
    staged: 'log lines',
    steps: [
      databaseServer('kafka', 9092, [
        '[2027-01-02 09:16:00,001] INFO [GroupMetadataManager brokerId=0] Removed 0 expired offsets',
      ]),
      waitForReady('kafka'),
      [
        httpServer(
          'enricher',
          {
            container: {
              ...env({ KAFKA_BOOTSTRAP_SERVERS: 'localhost:9092' }),
              readinessProbe: { exec: { command: ['false'] }, periodSeconds: 2 },
            },
          },
          logLoopScript(
            '[main] WARN org.apache.kafka.clients.NetworkClient - [Consumer clientId=enricher-1] Connection to node -1 (localhost/127.0.0.1:9092) could not be established. Broker may not be available.',
          ),
        ),
      ],
      waitForLog('enricher', /could not be/, 8),
    ],
    finds: ['dependency-address', 'Deployment/enricher', /(localhost|127\.0\.0\.1):9092/],
  },
  {
    name: 'service-port-changed-under-a-stateful-caller',
    steps: [
      [httpServer('schemas'), service('schemas', { port: 8081 })],
      waitForReady('schemas'),
      [
        pollingClient('connect', 'SCHEMA_REGISTRY_URL', 'http://schemas:8085/', { kind: 'StatefulSet' }),
        pollingClient('ui', 'SCHEMA_REGISTRY_URL', 'http://schemas:8081/'),
      ],
      waitForLog('connect', /ERROR/),
    ],
    finds: ['dependency-port', 'StatefulSet/connect', '8085', '8081'],
  },
];
