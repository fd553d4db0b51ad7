// Healthy namespaces as they are commonly run.
import type { Fault } from '../fault.ts';
import {
  caller,
  configMap,
  container,
  cronJob,
  httpProbe,
  ingress,
  job,
  object,
  print,
  quota,
  repeats,
  requests,
  server,
  serves,
  service,
  workload,
} from '../manifests.ts';
import { event, kubectl, lasts, logged, ready } from '../steps.ts';
import { control } from './healthy.ts';

export const everydayHealthy: Fault[] = [
  control(
    'init-waited-and-got-through',
    [
      workload('orders', {
        pod: {
          initContainers: [
            container(
              'wait',
              'until timeout 3 wget -q -O /dev/null http://stock/; do echo "ERROR stock is not reachable"; sleep 2; done',
            ),
          ],
        },
      }),
    ],
    lasts(12),
    [server('stock'), service('stock')],
    ready('stock', 'orders'),
  ),
  control(
    'client-recovered-from-a-late-backend',
    [caller('mobile-api', 'FEED_URL', 'http://feed/')],
    logged('mobile-api', /ERROR/),
    [server('feed'), service('feed')],
    logged('mobile-api', /INFO GET/, 5),
  ),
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
];
