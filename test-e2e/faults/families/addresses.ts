// Clients that are given a wrong host, port or resolver.

import { databaseServer, envFromSecret, tcpClientScript } from '../common-cases.ts';
import type { Fault } from '../fault.ts';
import {
  configMap,
  container,
  crashScript,
  env,
  failFastClient,
  httpServer,
  logLoopScript,
  pollingClient,
  secret,
  service,
  workload,
} from '../manifests.ts';
import { waitForLog, waitForReady, waitForRestarts, waitForWaitingReason, waitSeconds } from '../steps.ts';

const backend = (name: string) => [httpServer(name), service(name)];

export const addresses: Fault[] = [
  {
    name: 'host-misspelt',
    steps: [
      [...backend('payments'), pollingClient('checkout', 'PAYMENTS_URL', 'http://paymnets/')],
      waitForReady('payments'),
      waitForLog('checkout', /ERROR/),
    ],
    finds: ['dependency-address', 'Deployment/checkout', 'paymnets'],
  },
  {
    name: 'host-in-wrong-namespace-crashes-client',
    steps: [
      [...backend('profiles'), failFastClient('home', 'PROFILES_URL', 'http://profiles.staging.svc.cluster.local/')],
      waitForReady('profiles'),
      waitForRestarts('home'),
    ],
    finds: ['dependency-address', 'Deployment/home', 'profiles.staging'],
  },
  {
    name: 'host-from-config-map-is-localhost',
    steps: [
      [
        ...backend('ledger'),
        configMap('links', { LEDGER_URL: 'http://127.0.0.1:7000/' }),
        pollingClient('books', 'LEDGER_URL', '', {
          container: { env: [], envFrom: [{ configMapRef: { name: 'links' } }] },
        }),
      ],
      waitForReady('ledger'),
      waitForLog('books', /ERROR/),
    ],
    finds: ['dependency-address', 'Deployment/books', '127.0.0.1'],
  },
  {
    name: 'client-uses-container-port',
    steps: [
      [...backend('catalog'), pollingClient('store', 'CATALOG_URL', 'http://catalog:8080/')],
      waitForReady('catalog'),
      waitForLog('store', /ERROR/),
    ],
    finds: ['dependency-port', 'Deployment/store', '8080', /\b80\b/],
  },
  {
    name: 'jdbc-port-wrong',
    staged: 'log lines',
    steps: [
      [
        ...databaseServer('mysql', 3306, ['[Note] mysqld: ready for connections.']),
        workload('seats', {
          container: env({ DB_HOST: 'mysql', DB_PORT: '3307' }),
          script: crashScript(
            'com.mysql.cj.jdbc.exceptions.CommunicationsException: Communications link failure',
            '\tat com.mysql.cj.jdbc.ConnectionImpl.createNewIO(ConnectionImpl.java:828)',
            'Caused by: java.net.ConnectException: Connection timed out',
          ),
        }),
      ],
      waitForReady('mysql'),
      waitForRestarts('seats'),
    ],
    finds: ['dependency-port', 'Deployment/seats', '3307', '3306'],
  },
  {
    name: 'resolver-points-nowhere',
    steps: [
      [
        ...backend('prices'),
        pollingClient('basket', 'PRICES_URL', 'http://prices/', {
          pod: { dnsPolicy: 'None', dnsConfig: { nameservers: ['127.0.0.53'] } },
        }),
      ],
      waitForReady('prices'),
      waitForLog('basket', /ERROR/),
    ],
    finds: ['dependency-dns', 'Deployment/basket', /127\.0\.0\.53|dnsPolicy/],
  },
  {
    name: 'resolver-is-the-nodes',
    steps: [
      [
        ...backend('labels'),
        pollingClient('printer', 'LABELS_URL', 'http://labels/', { pod: { dnsPolicy: 'Default' } }),
      ],
      waitForReady('labels'),
      waitForLog('printer', /ERROR/),
    ],
    finds: ['dependency-dns', 'Deployment/printer', 'Default'],
  },
  {
    name: 'address-from-a-config-key-in-an-init-container',
    steps: [
      [
        httpServer('schema'),
        service('schema'),
        configMap('links', { schema: 'schema-registry' }),
        workload('ingest', {
          pod: {
            initContainers: [
              container('wait', 'until wget -q -O /dev/null http://$SCHEMA_HOST/; do sleep 2; done', {
                env: [{ name: 'SCHEMA_HOST', valueFrom: { configMapKeyRef: { name: 'links', key: 'schema' } } }],
              }),
            ],
          },
        }),
      ],
      waitForReady('schema'),
      waitSeconds(45),
    ],
    finds: ['dependency-address', 'Deployment/ingest', 'schema-registry'],
  },
  {
    name: 'init-waits-for-a-service-never-made',
    steps: [
      [
        workload('checkout', {
          pod: {
            initContainers: [
              container(
                'wait-for-db',
                'until nc -w 2 orders-db 5432 </dev/null 2>/dev/null; do echo "waiting for orders-db"; sleep 2; done',
              ),
            ],
          },
        }),
      ],
      waitForWaitingReason('checkout', /PodInitializing/),
      waitSeconds(60),
    ],
    finds: ['dependency-address', 'Deployment/checkout', 'orders-db'],
  },
  {
    name: 'client-keeps-an-old-service-name',
    steps: [
      [httpServer('geo-api'), service('geo-api'), configMap('dispatch-env', { GEO_URL: 'http://geocoder:80/' })],
      waitForReady('geo-api'),
      [
        pollingClient('dispatch', 'GEO_URL', '', {
          container: { env: [], envFrom: [{ configMapRef: { name: 'dispatch-env' } }] },
        }),
      ],
      waitForLog('dispatch', /ERROR/),
    ],
    finds: ['dependency-address', 'Deployment/dispatch', 'geocoder'],
  },
  {
    name: 'node-dials-a-port-the-service-lacks',
    steps: [
      [httpServer('redis'), service('redis', { port: 6379 })],
      waitForReady('redis'),
      [
        workload('queue-ui', {
          script: crashScript(
            'info: queue-ui 1.4.0 starting',
            'Error: connect ECONNREFUSED redis:6380',
            '    at TCPConnectWrap.afterConnect [as oncomplete] (node:net:1595:16)',
            'Node.js v20.11.1',
          ),
          container: env({ REDIS_HOST: 'redis', REDIS_PORT: '6380' }),
        }),
      ],
      waitForRestarts('queue-ui'),
    ],
    staged: 'log lines',
    finds: ['dependency-port', 'Deployment/queue-ui', '6380', '6379'],
  },
  {
    name: 'libpq-cannot-translate-the-host',
    steps: [
      [httpServer('orders-db'), service('orders-db', { port: 5432 })],
      waitForReady('orders-db'),
      [
        workload('orders', {
          script: crashScript(
            'Performing system checks...',
            'Traceback (most recent call last):',
            '  File "/app/manage.py", line 22, in <module>',
            'django.db.utils.OperationalError: could not translate host name "order-db" to address: Name or service not known',
          ),
          container: env({ DB_HOST: 'order-db', DB_PORT: '5432' }),
        }),
      ],
      waitForRestarts('orders'),
    ],
    staged: 'log lines',
    finds: ['dependency-address', 'Deployment/orders', 'order-db'],
  },
  {
    name: 'host-and-port-apart-and-port-wrong',
    steps: [
      [httpServer('stock'), service('stock', { port: 8080 })],
      waitForReady('stock'),
      [
        workload('picker', {
          script: tcpClientScript('$STOCK_HOST', '$STOCK_PORT'),
          container: env({ STOCK_HOST: 'stock', STOCK_PORT: '8081' }),
        }),
      ],
      waitForLog('picker', /failed/, 2),
    ],
    finds: ['dependency-port', 'Deployment/picker', '8081', '8080'],
  },
  {
    name: 'address-only-in-the-command',
    steps: [
      [httpServer('rates'), service('rates')],
      waitForReady('rates'),
      [workload('quoter', { script: 'while true; do wget -q -O- http://rate-svc/; sleep 2; done' })],
      waitForLog('quoter', /bad address/, 2),
    ],
    finds: ['dependency-address', 'Deployment/quoter', 'rate-svc'],
  },
  {
    name: 'address-in-a-mounted-file',
    steps: [
      [
        httpServer('tax'),
        service('tax'),
        configMap('till', { 'app.properties': 'mode=live\ntax.url=http://tax:9090/\n' }),
      ],
      waitForReady('tax'),
      [
        workload('till', {
          script:
            'u=$(sed -n s/^tax.url=//p /etc/till/app.properties); while true; do timeout 2 wget -q -O- $u || echo "WARN tax lookup failed"; sleep 1; done',
          container: { volumeMounts: [{ name: 'config', mountPath: '/etc/till' }] },
          pod: { volumes: [{ name: 'config', configMap: { name: 'till' } }] },
        }),
      ],
      waitForLog('till', /failed/, 3),
    ],
    finds: ['dependency-port', 'Deployment/till', '9090'],
  },
  {
    name: 'url-in-a-secret-has-the-wrong-port',
    steps: [
      [httpServer('queue'), service('queue', { port: 5672 })],
      waitForReady('queue'),
      [
        secret('broker', { url: 'amqp://queue:5671' }),
        workload('notifier', {
          script: crashScript(
            '2027/01/02 07:00:01 starting notifier',
            '2027/01/02 07:00:01 connecting to broker queue:5671',
            '2027/01/02 07:00:04 dial failed: connection refused',
            '2027/01/02 07:00:04 giving up',
          ),
          container: envFromSecret('BROKER_URL', 'broker', 'url'),
        }),
      ],
      waitForRestarts('notifier', 1),
    ],
    finds: ['dependency-port', 'Deployment/notifier', '5671', '5672'],
  },
  {
    name: 'python-requests-cannot-resolve',
    steps: [
      [httpServer('identity'), service('identity')],
      waitForReady('identity'),
      [
        workload('portal', {
          script: crashScript(
            'Traceback (most recent call last):',
            '  File "/app/boot.py", line 8, in <module>',
            '    keys = requests.get(url)',
            `requests.exceptions.ConnectionError: HTTPConnectionPool(host='identity-api', port=80): Max retries exceeded with url: /keys (Caused by NewConnectionError('<urllib3.connection.HTTPConnection object at 0x7f2a>: Failed to establish a new connection: [Errno -2] Name or service not known'))`,
          ),
          container: env({ IDENTITY_URL: 'http://identity-api' }),
        }),
      ],
      waitForRestarts('portal', 1),
    ],
    finds: ['dependency-address', 'Deployment/portal', 'identity-api'],
  },
  {
    name: 'chinese-client-dials-the-wrong-port',
    steps: [
      [httpServer('cache'), service('cache', { port: 6379 })],
      waitForReady('cache'),
      [
        workload('member', {
          script:
            'echo 会员服务启动; while true; do timeout 2 nc cache $CACHE_PORT </dev/null 2>/dev/null || echo "[错误] 无法连接缓存 cache:$CACHE_PORT，3 秒后重试"; sleep 2; done',
          container: env({ CACHE_HOST: 'cache', CACHE_PORT: '6397' }),
        }),
      ],
      waitForLog('member', /无法连接/, 3),
    ],
    finds: ['dependency-port', 'Deployment/member', '6397', '6379'],
  },
  {
    name: 'client-on-https-port-by-default',
    steps: [
      [httpServer('flags'), service('flags')],
      waitForReady('flags'),
      [
        workload('banner', {
          script: logLoopScript(
            '{"level":"error","msg":"refresh failed","err":"Get \\"https://flags/v1/all\\": context deadline exceeded"}',
          ),
          container: env({ FLAGS_URL: 'https://flags' }),
        }),
      ],
      waitForLog('banner', /failed/, 3),
    ],
    finds: ['dependency-port', 'Deployment/banner', '443', /\b80\b/],
  },
];
