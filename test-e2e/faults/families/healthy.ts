// Healthy namespaces as they are commonly run.

import { databaseServer, healthyCase, tcpClientScript } from '../common-cases.ts';
import type { Fault } from '../fault.ts';
import {
  barePod,
  configMap,
  container,
  cronJob,
  disruptionBudget,
  env,
  HEALTHY_SCRIPT,
  httpProbe,
  httpServer,
  httpServerScript,
  ingress,
  job,
  logLoopScript,
  manifest,
  networkPolicy,
  pollingClient,
  printScript,
  quota,
  requests,
  service,
  storageClass,
  volumeClaim,
  withVolume,
  workload,
} from '../manifests.ts';
import { deployShop } from '../shop-app.ts';
import {
  addFakeNode,
  kubectl,
  waitForEvent,
  waitForLog,
  waitForPhase,
  waitForPod,
  waitForReady,
  waitSeconds,
} from '../steps.ts';

/** Fails on its first run in a pod, and then works. */

export const healthy: Fault[] = [
  {
    name: 'caller-and-backend-start-together',
    steps: [
      [
        httpServer('menu', { script: `sleep 6; ${httpServerScript()}`, container: { readinessProbe: httpProbe() } }),
        service('menu'),
        pollingClient('kiosk', 'MENU_URL', 'http://menu/'),
      ],
      waitForLog('kiosk', /INFO/, 2),
    ],
    finds: null,
  },
  {
    name: 'service-port-differs-from-named-target',
    steps: [
      [
        httpServer('quotes', {
          replicas: 2,
          container: { livenessProbe: httpProbe({ port: 'http' }, { initialDelaySeconds: 10, timeoutSeconds: 5 }) },
        }),
        service('quotes', { port: 9000, targetPort: 'http' }),
      ],
      waitForReady('quotes'),
      [
        workload('ticker', {
          script: tcpClientScript('$QUOTES_HOST', '$QUOTES_TCP'),
          container: env({ QUOTES_HOST: 'quotes', QUOTES_TCP: '9000', METRICS_PORT: '9102' }),
        }),
      ],
      waitForLog('ticker', /ok/, 2),
    ],
    finds: null,
  },
  {
    name: 'just-restarted-by-hand-beside-a-done-job',
    steps: [
      [httpServer('docs'), service('docs'), job('seed', { script: printScript('0 errors, 0 failed') })],
      waitForReady('docs'),
      waitForPhase('seed', 'Succeeded'),
      kubectl('rollout', 'restart', 'deployment/docs'),
      waitSeconds(2),
    ],
    finds: null,
  },
  healthyCase('working-chain', ...deployShop, [ingress('public', 'web', 80)], waitForLog('web', /200$/)),
  healthyCase(
    'noisy-logs',
    [
      httpServer(
        'api',
        {},
        logLoopScript(
          'ERROR card declined for order 4417',
          'WARN slow query took 1200ms',
          'ERROR write: connection reset by peer',
          'ERROR login failed: wrong password for customer 81',
          'java.lang.IllegalStateException: basket is empty',
          '\tat com.example.Basket.total(Basket.java:40)',
        ),
      ),
      service('api'),
    ],
    waitForLog('api', /declined/, 5),
  ),
  healthyCase(
    'completed-work',
    [job('seed', { script: 'echo done' }), barePod('check', { script: 'true', pod: { restartPolicy: 'Never' } })],
    waitForEvent(/^Completed/),
    waitForPhase('check', 'Succeeded'),
  ),
  healthyCase(
    'rollout-in-progress',
    [httpServer('api', { container: { readinessProbe: httpProbe() } }), service('api')],
    waitForReady('api'),
    [
      httpServer('api', {
        script: `echo warming up; sleep 60; ${httpServerScript()}`,
        container: { readinessProbe: httpProbe() },
      }),
    ],
    waitSeconds(12),
  ),
  healthyCase(
    'slow-init-container',
    [workload('api', { pod: { initContainers: [container('fetch', 'echo fetching; sleep 60')] } })],
    waitForEvent(/^Started/),
    waitSeconds(5),
  ),
  healthyCase(
    'idle-by-design',
    [
      workload('standby', { replicas: 0 }),
      cronJob('yearly', {}, { suspend: true }),
      workload('gpu-driver', { kind: 'DaemonSet', pod: { nodeSelector: { gpu: 'true' } } }),
    ],
    waitSeconds(10),
  ),
  healthyCase(
    'quota-full-but-refusing-nothing',
    [quota('team', { pods: '1', services: '5' }), workload('api'), disruptionBudget('api', { maxUnavailable: 1 })],
    waitForReady('api'),
  ),
  healthyCase(
    'unusual-services',
    [
      workload('api', { script: httpServerScript() }),
      service('api'),
      service('peers', {}, { clusterIP: 'None', selector: { app: 'api' } }),
      service('by-hand', {}, { selector: undefined }),
      service('partner', {}, { type: 'ExternalName', externalName: 'partner.example.com', selector: undefined }),
    ],
    waitForReady('api'),
    waitSeconds(10),
  ),
  healthyCase(
    'policy-admits-its-caller',
    [
      httpServer('stock'),
      service('stock'),
      networkPolicy('stock', {
        podSelector: { matchLabels: { app: 'stock' } },
        ingress: [{ from: [{ podSelector: { matchLabels: { app: 'web' } } }] }],
      }),
    ],
    waitForReady('stock'),
    [pollingClient('web', 'STOCK_URL', 'http://stock/')],
    waitForLog('web', /200$/),
  ),
  healthyCase(
    'optional-config-and-unused-claim',
    [
      storageClass('lazy', { volumeBindingMode: 'WaitForFirstConsumer' }),
      volumeClaim('later', 'lazy'),
      workload('api', withVolume({ secret: { secretName: 'extras', optional: true } })),
    ],
    waitForReady('api'),
  ),
  {
    ...healthyCase(
      'cordoned-spare-node',
      addFakeNode('spare-1', { spec: { unschedulable: true } }),
      [workload('api')],
      waitForReady('api'),
    ),
    reach: 'adds-nodes',
  },
  healthyCase(
    'users-fail-to-log-in',
    [
      httpServer(
        'accounts',
        { container: { readinessProbe: httpProbe({}, { timeoutSeconds: 5 }) } },
        logLoopScript(
          'level=info msg="POST /login" status=200',
          'level=error msg="authentication failed: invalid password" user=u1842 status=401',
          'level=error msg="webhook delivery failed" url=https://hooks.customer.example/in err="connection refused" retry=1h',
          'level=warn msg="write: broken pipe" path=/export',
        ),
      ),
      service('accounts'),
      ingress('accounts', 'accounts', 80),
    ],
    waitForReady('accounts'),
    waitForLog('accounts', /401/),
  ),
  healthyCase(
    'quota-exactly-full-and-jobs-done',
    [
      quota('compute', { 'requests.cpu': '20m' }),
      job('seed', { script: printScript('0 errors, 0 failed'), container: requests({ cpu: '10m' }) }),
      cronJob('prune', {}, { suspend: true }),
    ],
    waitForEvent(/^Completed/),
    [workload('wiki', { replicas: 2, container: requests({ cpu: '10m' }) })],
    waitForReady('wiki'),
  ),
  healthyCase(
    'services-with-no-selector',
    [
      manifest('v1', 'Service', 'warehouse', { spec: { type: 'ExternalName', externalName: 'warehouse.example.com' } }),
      manifest('v1', 'Service', 'legacy', { spec: { ports: [{ port: 5432 }] } }),
      httpServer('broker', {
        kind: 'StatefulSet',
        container: { envFrom: [{ configMapRef: { name: 'overrides', optional: true } }] },
      }),
      service('broker', { port: 8080 }, { clusterIP: 'None' }),
      configMap('unused', { a: 'b' }),
    ],
    waitForReady('broker'),
  ),
  healthyCase(
    'slow-starter-just-restarted',
    [
      httpServer('pricing', {
        script: `echo warming cache; sleep 8; ${httpServerScript()}`,
        container: {
          startupProbe: httpProbe({}, { failureThreshold: 60 }),
          readinessProbe: httpProbe({}, { timeoutSeconds: 5 }),
        },
      }),
      service('pricing'),
    ],
    waitForReady('pricing'),
    kubectl('rollout', 'restart', 'deployment/pricing'),
    waitSeconds(5),
  ),
  healthyCase(
    'database-logs-its-clients-mistakes',
    [
      ...databaseServer('postgres', 5432, [
        '2027-01-02 09:26:00.120 UTC [88] ERROR:  duplicate key value violates unique constraint "events_pkey"',
        '2027-01-02 09:26:00.120 UTC [88] STATEMENT:  INSERT INTO events VALUES ($1, $2)',
        '2027-01-02 09:26:01.004 UTC [91] LOG:  could not receive data from client: Connection reset by peer',
      ]),
      httpServer(
        'events',
        { container: env({ PGHOST: 'postgres' }) },
        logLoopScript('INFO stored 120 events', 'WARN skipped 1 duplicate event'),
      ),
    ],
    waitForReady('postgres', 'events'),
    waitForLog('events', /stored/, 5),
  ),
  healthyCase(
    'stateful-set-held-at-a-partition',
    [
      httpServer('shards', { kind: 'StatefulSet', replicas: 2 }),
      service('shards', {}, { clusterIP: 'None' }),
      disruptionBudget('shards', { maxUnavailable: 1 }),
    ],
    waitForPod('shards', (pod) => pod.metadata.name === 'shards-1'),
    waitForReady('shards'),
    [
      httpServer('shards', {
        kind: 'StatefulSet',
        replicas: 2,
        container: { image: 'registry.lab/app:2' },
        spec: { updateStrategy: { rollingUpdate: { partition: 1 } } },
      }),
    ],
    waitForPod('shards', (pod) => pod.spec.containers[0].image.endsWith(':2')),
    waitForReady('shards'),
    waitSeconds(10),
  ),
  healthyCase(
    'daemon-for-absent-hardware-and-a-paused-cron-job',
    [
      workload('gpu-plugin', { kind: 'DaemonSet', pod: { nodeSelector: { accelerator: 'gpu' } } }),
      cronJob('reindex', {}, { suspend: true }),
      httpServer('site'),
      service('site'),
    ],
    waitForReady('site'),
    waitSeconds(10),
  ),
  healthyCase(
    'job-ends-and-stops-its-native-sidecar',
    [
      job('export', {
        script: 'sleep 3; echo exported 4100 rows, 0 errors',
        pod: { initContainers: [container('sql-proxy', HEALTHY_SCRIPT, { restartPolicy: 'Always' })] },
      }),
    ],
    waitForPhase('export', 'Succeeded'),
    waitSeconds(5),
  ),
  healthyCase(
    'server-is-still-loading-on-its-first-start',
    [
      workload('recommender', {
        script: `echo "INFO starting"; for i in $(seq 200); do echo "INFO loaded shard $i of 200"; sleep 1; done; ${httpServerScript()}`,
        container: {
          ports: [{ containerPort: 8080 }],
          startupProbe: httpProbe({}, { failureThreshold: 150 }),
          readinessProbe: httpProbe(),
        },
      }),
    ],
    waitForLog('recommender', /loaded/, 20),
  ),
];
