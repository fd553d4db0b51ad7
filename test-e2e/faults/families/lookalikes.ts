// Healthy namespaces that show the signs of a fault.

import { healthyCase } from '../common-cases.ts';
import type { Fault } from '../fault.ts';
import {
  container,
  env,
  HEALTHY_SCRIPT,
  httpProbe,
  httpServer,
  httpServerScript,
  job,
  limits,
  logLoopScript,
  MEMORY_HOG_SCRIPT,
  pollingClient,
  printScript,
  service,
  withVolume,
  workload,
} from '../manifests.ts';
import { waitForEvent, waitForLog, waitForPhase, waitForReady, waitForRestarts, waitSeconds } from '../steps.ts';

export const lookalikes: Fault[] = [
  {
    name: 'handled-errors-name-outside-hosts',
    steps: [
      [
        httpServer(
          'link-checker',
          {},
          logLoopScript(
            'WARN link check: dial tcp: lookup old-blog.example.org: no such host; marked as broken',
            'ERROR request 41 rejected: missing required field "url"',
            'INFO checked 120 links in 2.1s',
          ),
        ),
        service('link-checker'),
      ],
      waitForLog('link-checker', /INFO/),
    ],
    finds: null,
  },
  healthyCase(
    'optional-collector-is-absent',
    [
      httpServer(
        'api',
        {
          container: {
            ...env({ OTEL_EXPORTER_OTLP_ENDPOINT: 'http://otel-collector:4317' }),
            readinessProbe: httpProbe(),
          },
        },
        logLoopScript(
          'INFO GET /orders 200 12ms',
          'WARN traces export: dial tcp: lookup otel-collector: no such host; dropping 3 spans',
          'INFO GET /orders/7 200 9ms',
        ),
      ),
      service('api'),
    ],
    waitForLog('api', /WARN/, 8),
  ),
  healthyCase(
    'service-reaches-a-sidecar-and-an-undeclared-port',
    [
      workload('api', {
        pod: {
          containers: [container('app', httpServerScript(7000), { ports: [{ name: 'metrics', containerPort: 9100 }] })],
          initContainers: [
            container('proxy', httpServerScript(8443), {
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
    waitForReady('api'),
    [pollingClient('web', 'API_URL', 'http://api:7000/')],
    waitForLog('web', /200$/),
  ),
  healthyCase(
    'job-succeeded-on-a-retry',
    [
      job(
        'load',
        withVolume(
          { hostPath: { path: '/var/lib/volumes/retry', type: 'DirectoryOrCreate' } },
          {
            script: '[ -e /data/ran ] || { touch /data/ran; echo "FATAL deadlock detected"; exit 1; }',
            spec: { backoffLimit: 3 },
          },
        ),
      ),
    ],
    waitForEvent(/^Completed/),
  ),
  healthyCase(
    'memory-limit-raised',
    [workload('api', { script: MEMORY_HOG_SCRIPT, container: limits({ memory: '16Mi' }) })],
    waitForRestarts('api', 1),
    [workload('api', { script: MEMORY_HOG_SCRIPT, container: limits({ memory: '200Mi' }) })],
    waitForReady('api'),
  ),
  healthyCase(
    'start-up-probe-failed-and-then-passed',
    [
      httpServer('api', {
        script: `sleep 15; ${httpServerScript()}`,
        container: {
          startupProbe: httpProbe({}, { failureThreshold: 60 }),
          livenessProbe: httpProbe(),
          readinessProbe: httpProbe(),
        },
      }),
      service('api'),
    ],
    waitForReady('api'),
  ),
  healthyCase(
    'init-container-passed-on-its-third-try',
    [
      workload(
        'api',
        withVolume(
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
    waitForReady('api'),
  ),
  healthyCase(
    'database-logs-a-strangers-password',
    [
      workload('postgres', {
        kind: 'StatefulSet',
        script: `(${logLoopScript('FATAL:  password authentication failed for user "admin"', 'LOG:  checkpoint complete')}) & ${httpServerScript(5432)}`,
      }),
      service('postgres', { port: 5432, targetPort: 5432 }),
      httpServer(
        'api',
        { container: env({ PGHOST: 'postgres', PGUSER: 'api' }) },
        logLoopScript(
          'INFO GET /search?q=connection+refused 200',
          'INFO POST /login 401 Unauthorized',
          '信息 用户 81 登录失败：密码错误',
        ),
      ),
    ],
    waitForLog('api', /401/, 6),
  ),
  healthyCase(
    'blue-serves-and-green-waits',
    [
      ...['blue', 'green'].map((colour) => httpServer(`shop-${colour}`, { replicas: colour === 'blue' ? 1 : 0 })),
      service('shop', {}, { selector: { app: 'shop-blue' } }),
      service('shop-preview', {}, { selector: { app: 'shop-green' } }),
      workload('tools', { script: HEALTHY_SCRIPT, pod: { imagePullSecrets: [{ name: 'retired' }] } }),
    ],
    waitForReady('shop-blue', 'tools'),
    waitSeconds(15),
  ),
  {
    name: 'proxy-logs-what-its-visitors-got-wrong',
    steps: [
      [
        httpServer('pages'),
        service('pages'),
        httpServer(
          'gate',
          { container: env({ UPSTREAM: 'http://pages' }) },
          logLoopScript(
            '2027/01/02 07:00:01 [error] 7#7: *4 open() "/usr/share/nginx/html/favicon.ico" failed (2: No such file or directory), client: 10.0.0.9',
            '2027/01/02 07:00:01 [error] 7#7: *5 user "admin": password mismatch, client: 10.0.0.9, server: gate',
            '10.0.0.9 - - "GET /admin HTTP/1.1" 401 179 upstream=pages:80',
            '10.0.0.7 - - "GET / HTTP/1.1" 200 612 upstream=pages:80',
          ),
        ),
        service('gate'),
      ],
      waitForReady('pages', 'gate'),
      waitForLog('gate', /401/, 4),
    ],
    finds: null,
  },
  {
    name: 'chinese-client-reconnected',
    steps: [
      [
        httpServer('cache'),
        service('cache', { port: 6379 }),
        httpServer(
          'cart',
          { container: env({ CACHE_ADDR: 'cache:6379' }) },
          `${printScript(...Array<string>(4).fill('[错误] 无法连接 cache:6379：连接被拒绝'), '[信息] 已连接 cache:6379')}; ${logLoopScript('[信息] 订单处理完成', '[错误] 用户 1042 密码错误，认证失败')}`,
        ),
      ],
      waitForReady('cache', 'cart'),
      waitForLog('cart', /订单/, 3),
    ],
    finds: null,
  },
  {
    name: 'customers-webhooks-are-down',
    steps: [
      [
        httpServer(
          'hooks',
          { container: { readinessProbe: httpProbe() } },
          logLoopScript(
            '{"level":"error","msg":"delivery failed, queued for retry","err":"dial tcp: lookup hooks.customer.example: no such host"}',
            '{"level":"info","msg":"delivered","status":200}',
          ),
        ),
        service('hooks'),
      ],
      waitForReady('hooks'),
      waitForLog('hooks', /delivered/, 4),
    ],
    finds: null,
  },
  {
    name: 'warms-up-and-then-serves-a-done-job',
    steps: [
      [
        httpServer('model', {
          kind: 'StatefulSet',
          script: `echo "WARN not ready: loading /models/v3"; sleep 8; ${httpServerScript()}`,
          container: { readinessProbe: httpProbe() },
        }),
        service('model'),
        job('smoke', {
          script: 'until timeout 2 wget -q -O- http://model/; do echo "ERROR model unreachable"; sleep 1; done',
        }),
      ],
      waitForReady('model'),
      waitForPhase('smoke', 'Succeeded'),
    ],
    finds: null,
  },
  healthyCase(
    'java-logs-traces-for-clients-that-left',
    [
      httpServer(
        'downloads',
        { container: { readinessProbe: httpProbe({ port: 'http' }) } },
        logLoopScript(
          '2027-01-02 09:28:00.010 ERROR 1 --- [exec-7] c.e.web.Errors : Request failed',
          'org.apache.catalina.connector.ClientAbortException: java.io.IOException: Broken pipe',
          '\tat org.apache.catalina.connector.OutputBuffer.realWriteBytes(OutputBuffer.java:341)',
          '2027-01-02 09:28:01.200  INFO 1 --- [exec-2] c.e.web.Access : GET /files/9 200 41ms',
        ),
      ),
      service('downloads', { targetPort: 'http' }),
    ],
    waitForReady('downloads'),
    waitForLog('downloads', /Broken pipe/, 6),
  ),
  healthyCase(
    'tracing-has-no-collector-on-localhost',
    [
      httpServer(
        'api',
        {},
        logLoopScript(
          '2027/01/02 09:30:00 traces export: Post "http://localhost:4318/v1/traces": dial tcp 127.0.0.1:4318: connect: connection refused',
          '{"level":"info","msg":"request","path":"/v1/items","status":200}',
          '{"level":"info","msg":"request","path":"/v1/items/7","status":200}',
        ),
      ),
      service('api'),
    ],
    waitForReady('api'),
    waitForLog('api', /traces export/, 6),
  ),
  healthyCase(
    'proxy-logs-scanners-and-bad-handshakes',
    [
      httpServer(
        'ingress',
        {},
        logLoopScript(
          '2027/01/02 09:20:00 [crit] 31#31: *88 SSL_do_handshake() failed (SSL: error:0A00006C:SSL routines::bad key share) while SSL handshaking, client: 203.0.113.9',
          '2027/01/02 09:20:01 [error] 31#31: *90 open() "/usr/share/nginx/html/.env" failed (2: No such file or directory), client: 203.0.113.9',
          '203.0.113.4 - - [02/Jan/2027:09:20:02 +0000] "GET / HTTP/1.1" 200 615',
        ),
      ),
      service('ingress'),
    ],
    waitForReady('ingress'),
    waitForLog('ingress', /handshak/, 6),
  ),
];
