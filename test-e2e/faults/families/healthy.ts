// Healthy namespaces as they are commonly run.
import type { Fault } from '../fault.ts';
import {
  barePod,
  caller,
  claim,
  configMap,
  container,
  cronJob,
  disruptionBudget,
  env,
  HEALTHY,
  httpProbe,
  ingress,
  job,
  mounting,
  networkPolicy,
  object,
  print,
  quota,
  repeats,
  requests,
  server,
  serves,
  service,
  storageClass,
  workload,
} from '../manifests.ts';
import { control, database, dials } from '../shapes.ts';
import { shop } from '../shop.ts';
import { event, inPhase, kubectl, lasts, logged, node, podWhere, ready } from '../steps.ts';

/** Fails on its first run in a pod, and then works. */

export const healthy: Fault[] = [
  {
    name: 'caller-and-backend-start-together',
    steps: [
      [
        server('menu', { script: `sleep 6; ${serves()}`, container: { readinessProbe: httpProbe() } }),
        service('menu'),
        caller('kiosk', 'MENU_URL', 'http://menu/'),
      ],
      logged('kiosk', /INFO/, 2),
    ],
    finds: null,
  },
  {
    name: 'service-port-differs-from-named-target',
    steps: [
      [
        server('quotes', {
          replicas: 2,
          container: { livenessProbe: httpProbe({ port: 'http' }, { initialDelaySeconds: 10, timeoutSeconds: 5 }) },
        }),
        service('quotes', { port: 9000, targetPort: 'http' }),
      ],
      ready('quotes'),
      [
        workload('ticker', {
          script: dials('$QUOTES_HOST', '$QUOTES_TCP'),
          container: env({ QUOTES_HOST: 'quotes', QUOTES_TCP: '9000', METRICS_PORT: '9102' }),
        }),
      ],
      logged('ticker', /ok/, 2),
    ],
    finds: null,
  },
  {
    name: 'just-restarted-by-hand-beside-a-done-job',
    steps: [
      [server('docs'), service('docs'), job('seed', { script: print('0 errors, 0 failed') })],
      ready('docs'),
      inPhase('seed', 'Succeeded'),
      kubectl('rollout', 'restart', 'deployment/docs'),
      lasts(2),
    ],
    finds: null,
  },
  control('working-chain', ...shop, [ingress('public', 'web', 80)], logged('web', /200$/)),
  control(
    'noisy-logs',
    [
      server(
        'api',
        {},
        repeats(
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
    logged('api', /declined/, 5),
  ),
  control(
    'completed-work',
    [job('seed', { script: 'echo done' }), barePod('check', { script: 'true', pod: { restartPolicy: 'Never' } })],
    event(/^Completed/),
    inPhase('check', 'Succeeded'),
  ),
  control(
    'rollout-in-progress',
    [server('api', { container: { readinessProbe: httpProbe() } }), service('api')],
    ready('api'),
    [server('api', { script: `echo warming up; sleep 60; ${serves()}`, container: { readinessProbe: httpProbe() } })],
    lasts(12),
  ),
  control(
    'slow-init-container',
    [workload('api', { pod: { initContainers: [container('fetch', 'echo fetching; sleep 60')] } })],
    event(/^Started/),
    lasts(5),
  ),
  control(
    'idle-by-design',
    [
      workload('standby', { replicas: 0 }),
      cronJob('yearly', {}, { suspend: true }),
      workload('gpu-driver', { kind: 'DaemonSet', pod: { nodeSelector: { gpu: 'true' } } }),
    ],
    lasts(10),
  ),
  control(
    'quota-full-but-refusing-nothing',
    [quota('team', { pods: '1', services: '5' }), workload('api'), disruptionBudget('api', { maxUnavailable: 1 })],
    ready('api'),
  ),
  control(
    'unusual-services',
    [
      workload('api', { script: serves() }),
      service('api'),
      service('peers', {}, { clusterIP: 'None', selector: { app: 'api' } }),
      service('by-hand', {}, { selector: undefined }),
      service('partner', {}, { type: 'ExternalName', externalName: 'partner.example.com', selector: undefined }),
    ],
    ready('api'),
    lasts(10),
  ),
  control(
    'policy-admits-its-caller',
    [
      server('stock'),
      service('stock'),
      networkPolicy('stock', {
        podSelector: { matchLabels: { app: 'stock' } },
        ingress: [{ from: [{ podSelector: { matchLabels: { app: 'web' } } }] }],
      }),
    ],
    ready('stock'),
    [caller('web', 'STOCK_URL', 'http://stock/')],
    logged('web', /200$/),
  ),
  control(
    'optional-config-and-unused-claim',
    [
      storageClass('lazy', { volumeBindingMode: 'WaitForFirstConsumer' }),
      claim('later', 'lazy'),
      workload('api', mounting({ secret: { secretName: 'extras', optional: true } })),
    ],
    ready('api'),
  ),
  {
    ...control(
      'cordoned-spare-node',
      node('spare-1', { spec: { unschedulable: true } }),
      [workload('api')],
      ready('api'),
    ),
    reach: 'adds-nodes',
  },
  control(
    'users-fail-to-log-in',
    [
      server(
        'accounts',
        { container: { readinessProbe: httpProbe({}, { timeoutSeconds: 5 }) } },
        repeats(
          'level=info msg="POST /login" status=200',
          'level=error msg="authentication failed: invalid password" user=u1842 status=401',
          'level=error msg="webhook delivery failed" url=https://hooks.customer.example/in err="connection refused" retry=1h',
          'level=warn msg="write: broken pipe" path=/export',
        ),
      ),
      service('accounts'),
      ingress('accounts', 'accounts', 80),
    ],
    ready('accounts'),
    logged('accounts', /401/),
  ),
  control(
    'quota-exactly-full-and-jobs-done',
    [
      quota('compute', { 'requests.cpu': '20m' }),
      job('seed', { script: print('0 errors, 0 failed'), container: requests({ cpu: '10m' }) }),
      cronJob('prune', {}, { suspend: true }),
    ],
    event(/^Completed/),
    [workload('wiki', { replicas: 2, container: requests({ cpu: '10m' }) })],
    ready('wiki'),
  ),
  control(
    'services-with-no-selector',
    [
      object('v1', 'Service', 'warehouse', { spec: { type: 'ExternalName', externalName: 'warehouse.example.com' } }),
      object('v1', 'Service', 'legacy', { spec: { ports: [{ port: 5432 }] } }),
      server('broker', {
        kind: 'StatefulSet',
        container: { envFrom: [{ configMapRef: { name: 'overrides', optional: true } }] },
      }),
      service('broker', { port: 8080 }, { clusterIP: 'None' }),
      configMap('unused', { a: 'b' }),
    ],
    ready('broker'),
  ),
  control(
    'slow-starter-just-restarted',
    [
      server('pricing', {
        script: `echo warming cache; sleep 8; ${serves()}`,
        container: {
          startupProbe: httpProbe({}, { failureThreshold: 60 }),
          readinessProbe: httpProbe({}, { timeoutSeconds: 5 }),
        },
      }),
      service('pricing'),
    ],
    ready('pricing'),
    kubectl('rollout', 'restart', 'deployment/pricing'),
    lasts(5),
  ),
  control(
    'database-logs-its-clients-mistakes',
    [
      ...database('postgres', 5432, [
        '2027-01-02 09:26:00.120 UTC [88] ERROR:  duplicate key value violates unique constraint "events_pkey"',
        '2027-01-02 09:26:00.120 UTC [88] STATEMENT:  INSERT INTO events VALUES ($1, $2)',
        '2027-01-02 09:26:01.004 UTC [91] LOG:  could not receive data from client: Connection reset by peer',
      ]),
      server(
        'events',
        { container: env({ PGHOST: 'postgres' }) },
        repeats('INFO stored 120 events', 'WARN skipped 1 duplicate event'),
      ),
    ],
    ready('postgres', 'events'),
    logged('events', /stored/, 5),
  ),
  control(
    'stateful-set-held-at-a-partition',
    [
      server('shards', { kind: 'StatefulSet', replicas: 2 }),
      service('shards', {}, { clusterIP: 'None' }),
      disruptionBudget('shards', { maxUnavailable: 1 }),
    ],
    podWhere('shards', (pod) => pod.metadata.name === 'shards-1'),
    ready('shards'),
    [
      server('shards', {
        kind: 'StatefulSet',
        replicas: 2,
        container: { image: 'registry.lab/app:2' },
        spec: { updateStrategy: { rollingUpdate: { partition: 1 } } },
      }),
    ],
    podWhere('shards', (pod) => pod.spec.containers[0].image.endsWith(':2')),
    ready('shards'),
    lasts(10),
  ),
  control(
    'daemon-for-absent-hardware-and-a-paused-cron-job',
    [
      workload('gpu-plugin', { kind: 'DaemonSet', pod: { nodeSelector: { accelerator: 'gpu' } } }),
      cronJob('reindex', {}, { suspend: true }),
      server('site'),
      service('site'),
    ],
    ready('site'),
    lasts(10),
  ),
  control(
    'job-ends-and-stops-its-native-sidecar',
    [
      job('export', {
        script: 'sleep 3; echo exported 4100 rows, 0 errors',
        pod: { initContainers: [container('sql-proxy', HEALTHY, { restartPolicy: 'Always' })] },
      }),
    ],
    inPhase('export', 'Succeeded'),
    lasts(5),
  ),
  control(
    'server-is-still-loading-on-its-first-start',
    [
      workload('recommender', {
        script: `echo "INFO starting"; for i in $(seq 200); do echo "INFO loaded shard $i of 200"; sleep 1; done; ${serves()}`,
        container: {
          ports: [{ containerPort: 8080 }],
          startupProbe: httpProbe({}, { failureThreshold: 150 }),
          readinessProbe: httpProbe(),
        },
      }),
    ],
    logged('recommender', /loaded/, 20),
  ),
];
