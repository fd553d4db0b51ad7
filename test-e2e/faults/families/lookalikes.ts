// Healthy namespaces that show the signs of a fault.
import type { Fault } from '../fault.ts';
import {
  caller,
  container,
  env,
  HEALTHY,
  HOG,
  httpProbe,
  job,
  limits,
  mounting,
  repeats,
  server,
  serves,
  service,
  workload,
} from '../manifests.ts';
import { event, lasts, logged, ready, restarted } from '../steps.ts';
import { control } from './healthy.ts';

export const lookalikes: Fault[] = [
  control(
    'optional-collector-is-absent',
    [
      server(
        'api',
        {
          container: {
            ...env({ OTEL_EXPORTER_OTLP_ENDPOINT: 'http://otel-collector:4317' }),
            readinessProbe: httpProbe(),
          },
        },
        repeats(
          'INFO GET /orders 200 12ms',
          'WARN traces export: dial tcp: lookup otel-collector: no such host; dropping 3 spans',
          'INFO GET /orders/7 200 9ms',
        ),
      ),
      service('api'),
    ],
    logged('api', /WARN/, 8),
  ),
  control(
    'service-reaches-a-sidecar-and-an-undeclared-port',
    [
      workload('api', {
        pod: {
          containers: [container('app', serves(7000), { ports: [{ name: 'metrics', containerPort: 9100 }] })],
          initContainers: [
            container('proxy', serves(8443), {
              restartPolicy: 'Always',
              ports: [{ name: 'front', containerPort: 8443 }],
            }),
          ],
        },
      }),
      service(
        'api',
        {},
        {
          ports: [
            { name: 'front', port: 80, targetPort: 'front' },
            { name: 'direct', port: 7000 },
          ],
        },
      ),
    ],
    ready('api'),
    [caller('web', 'API_URL', 'http://api:7000/')],
    logged('web', /200$/),
  ),
  control(
    'job-succeeded-on-a-retry',
    [
      job(
        'load',
        mounting(
          { hostPath: { path: '/var/lib/volumes/retry', type: 'DirectoryOrCreate' } },
          {
            script: '[ -e /data/ran ] || { touch /data/ran; echo "FATAL deadlock detected"; exit 1; }',
            spec: { backoffLimit: 3 },
          },
        ),
      ),
    ],
    event(/^Completed/),
  ),
  control(
    'memory-limit-raised',
    [workload('api', { script: HOG, container: limits({ memory: '16Mi' }) })],
    restarted('api', 1),
    [workload('api', { script: HOG, container: limits({ memory: '200Mi' }) })],
    ready('api'),
  ),
  control(
    'start-up-probe-failed-and-then-passed',
    [
      server('api', {
        script: `sleep 15; ${serves()}`,
        container: {
          startupProbe: httpProbe({}, { failureThreshold: 60 }),
          livenessProbe: httpProbe(),
          readinessProbe: httpProbe(),
        },
      }),
      service('api'),
    ],
    ready('api'),
  ),
  control(
    'init-container-passed-on-its-third-try',
    [
      workload(
        'api',
        mounting(
          { emptyDir: {} },
          {
            pod: {
              initContainers: [
                container(
                  'migrate',
                  'echo >>/data/n; [ $(wc -l </data/n) -ge 3 ] || { echo "FATAL migration lock is held"; exit 1; }',
                  { volumeMounts: [{ name: 'data', mountPath: '/data' }] },
                ),
              ],
            },
          },
        ),
      ),
    ],
    ready('api'),
  ),
  control(
    'database-logs-a-strangers-password',
    [
      workload('postgres', {
        kind: 'StatefulSet',
        script: `(${repeats('FATAL:  password authentication failed for user "admin"', 'LOG:  checkpoint complete')}) & ${serves(5432)}`,
      }),
      service('postgres', { port: 5432, targetPort: 5432 }),
      server(
        'api',
        { container: env({ PGHOST: 'postgres', PGUSER: 'api' }) },
        repeats(
          'INFO GET /search?q=connection+refused 200',
          'INFO POST /login 401 Unauthorized',
          '信息 用户 81 登录失败：密码错误',
        ),
      ),
    ],
    logged('api', /401/, 6),
  ),
  control(
    'blue-serves-and-green-waits',
    [
      ...['blue', 'green'].map((colour) => server(`shop-${colour}`, { replicas: colour === 'blue' ? 1 : 0 })),
      service('shop', {}, { selector: { app: 'shop-blue' } }),
      service('shop-preview', {}, { selector: { app: 'shop-green' } }),
      workload('tools', { script: HEALTHY, pod: { imagePullSecrets: [{ name: 'retired' }] } }),
    ],
    ready('shop-blue', 'tools'),
    lasts(15),
  ),
];
