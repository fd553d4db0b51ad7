// Clients that are given a wrong host, port or resolver.
import type { Fault } from '../fault.ts';
import {
  caller,
  configMap,
  container,
  dependent,
  dies,
  env,
  repeats,
  secret,
  server,
  service,
  workload,
} from '../manifests.ts';
import { database, dials, fromSecret } from '../shapes.ts';
import { lasts, logged, ready, restarted, waiting } from '../steps.ts';

const backend = (name: string) => [server(name), service(name)];

export const addresses: Fault[] = [
  {
    name: 'host-misspelt',
    steps: [
      [...backend('payments'), caller('checkout', 'PAYMENTS_URL', 'http://paymnets/')],
      ready('payments'),
      logged('checkout', /ERROR/),
    ],
    finds: ['dependency-address', 'Deployment/checkout', 'paymnets'],
  },
  {
    name: 'host-in-wrong-namespace-crashes-client',
    steps: [
      [...backend('profiles'), dependent('home', 'PROFILES_URL', 'http://profiles.staging.svc.cluster.local/')],
      ready('profiles'),
      restarted('home'),
    ],
    finds: ['dependency-address', 'Deployment/home', 'profiles.staging'],
  },
  {
    name: 'host-from-config-map-is-localhost',
    steps: [
      [
        ...backend('ledger'),
        configMap('links', { LEDGER_URL: 'http://127.0.0.1:7000/' }),
        caller('books', 'LEDGER_URL', '', { container: { env: [], envFrom: [{ configMapRef: { name: 'links' } }] } }),
      ],
      ready('ledger'),
      logged('books', /ERROR/),
    ],
    finds: ['dependency-address', 'Deployment/books', '127.0.0.1'],
  },
  {
    name: 'client-uses-container-port',
    steps: [
      [...backend('catalog'), caller('store', 'CATALOG_URL', 'http://catalog:8080/')],
      ready('catalog'),
      logged('store', /ERROR/),
    ],
    finds: ['dependency-port', 'Deployment/store', '8080', /\b80\b/],
  },
  {
    name: 'jdbc-port-wrong',
    staged: 'log lines',
    steps: [
      [
        ...database('mysql', 3306, ['[Note] mysqld: ready for connections.']),
        workload('seats', {
          container: env({ DB_HOST: 'mysql', DB_PORT: '3307' }),
          script: dies(
            'com.mysql.cj.jdbc.exceptions.CommunicationsException: Communications link failure',
            '\tat com.mysql.cj.jdbc.ConnectionImpl.createNewIO(ConnectionImpl.java:828)',
            'Caused by: java.net.ConnectException: Connection timed out',
          ),
        }),
      ],
      ready('mysql'),
      restarted('seats'),
    ],
    finds: ['dependency-port', 'Deployment/seats', '3307', '3306'],
  },
  {
    name: 'resolver-points-nowhere',
    steps: [
      [
        ...backend('prices'),
        caller('basket', 'PRICES_URL', 'http://prices/', {
          pod: { dnsPolicy: 'None', dnsConfig: { nameservers: ['127.0.0.53'] } },
        }),
      ],
      ready('prices'),
      logged('basket', /ERROR/),
    ],
    finds: ['dependency-dns', 'Deployment/basket', /127\.0\.0\.53|dnsPolicy/],
  },
  {
    name: 'resolver-is-the-nodes',
    steps: [
      [...backend('labels'), caller('printer', 'LABELS_URL', 'http://labels/', { pod: { dnsPolicy: 'Default' } })],
      ready('labels'),
      logged('printer', /ERROR/),
    ],
    finds: ['dependency-dns', 'Deployment/printer', 'Default'],
  },
  {
    name: 'address-from-a-config-key-in-an-init-container',
    steps: [
      [
        server('schema'),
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
      ready('schema'),
      lasts(45),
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
      waiting('checkout', /PodInitializing/),
      lasts(60),
    ],
    finds: ['dependency-address', 'Deployment/checkout', 'orders-db'],
  },
  {
    name: 'client-keeps-an-old-service-name',
    steps: [
      [server('geo-api'), service('geo-api'), configMap('dispatch-env', { GEO_URL: 'http://geocoder:80/' })],
      ready('geo-api'),
      [
        caller('dispatch', 'GEO_URL', '', {
          container: { env: [], envFrom: [{ configMapRef: { name: 'dispatch-env' } }] },
        }),
      ],
      logged('dispatch', /ERROR/),
    ],
    finds: ['dependency-address', 'Deployment/dispatch', 'geocoder'],
  },
  {
    name: 'node-dials-a-port-the-service-lacks',
    steps: [
      [server('redis'), service('redis', { port: 6379 })],
      ready('redis'),
      [
        workload('queue-ui', {
          script: dies(
            'info: queue-ui 1.4.0 starting',
            'Error: connect ECONNREFUSED redis:6380',
            '    at TCPConnectWrap.afterConnect [as oncomplete] (node:net:1595:16)',
            'Node.js v20.11.1',
          ),
          container: env({ REDIS_HOST: 'redis', REDIS_PORT: '6380' }),
        }),
      ],
      restarted('queue-ui'),
    ],
    staged: 'log lines',
    finds: ['dependency-port', 'Deployment/queue-ui', '6380', '6379'],
  },
  {
    name: 'libpq-cannot-translate-the-host',
    steps: [
      [server('orders-db'), service('orders-db', { port: 5432 })],
      ready('orders-db'),
      [
        workload('orders', {
          script: dies(
            'Performing system checks...',
            'Traceback (most recent call last):',
            '  File "/app/manage.py", line 22, in <module>',
            'django.db.utils.OperationalError: could not translate host name "order-db" to address: Name or service not known',
          ),
          container: env({ DB_HOST: 'order-db', DB_PORT: '5432' }),
        }),
      ],
      restarted('orders'),
    ],
    staged: 'log lines',
    finds: ['dependency-address', 'Deployment/orders', 'order-db'],
  },
  {
    name: 'host-and-port-apart-and-port-wrong',
    steps: [
      [server('stock'), service('stock', { port: 8080 })],
      ready('stock'),
      [
        workload('picker', {
          script: dials('$STOCK_HOST', '$STOCK_PORT'),
          container: env({ STOCK_HOST: 'stock', STOCK_PORT: '8081' }),
        }),
      ],
      logged('picker', /failed/, 2),
    ],
    finds: ['dependency-port', 'Deployment/picker', '8081', '8080'],
  },
  {
    name: 'address-only-in-the-command',
    steps: [
      [server('rates'), service('rates')],
      ready('rates'),
      [workload('quoter', { script: 'while true; do wget -q -O- http://rate-svc/; sleep 2; done' })],
      logged('quoter', /bad address/, 2),
    ],
    finds: ['dependency-address', 'Deployment/quoter', 'rate-svc'],
  },
  {
    name: 'address-in-a-mounted-file',
    steps: [
      [server('tax'), service('tax'), configMap('till', { 'app.properties': 'mode=live\ntax.url=http://tax:9090/\n' })],
      ready('tax'),
      [
        workload('till', {
          script:
            'u=$(sed -n s/^tax.url=//p /etc/till/app.properties); while true; do timeout 2 wget -q -O- $u || echo "WARN tax lookup failed"; sleep 1; done',
          container: { volumeMounts: [{ name: 'config', mountPath: '/etc/till' }] },
          pod: { volumes: [{ name: 'config', configMap: { name: 'till' } }] },
        }),
      ],
      logged('till', /failed/, 3),
    ],
    finds: ['dependency-port', 'Deployment/till', '9090'],
  },
  {
    name: 'url-in-a-secret-has-the-wrong-port',
    steps: [
      [server('queue'), service('queue', { port: 5672 })],
      ready('queue'),
      [
        secret('broker', { url: 'amqp://queue:5671' }),
        workload('notifier', {
          script: dies(
            '2027/01/02 07:00:01 starting notifier',
            '2027/01/02 07:00:01 connecting to broker queue:5671',
            '2027/01/02 07:00:04 dial failed: connection refused',
            '2027/01/02 07:00:04 giving up',
          ),
          container: fromSecret('BROKER_URL', 'broker', 'url'),
        }),
      ],
      restarted('notifier', 1),
    ],
    finds: ['dependency-port', 'Deployment/notifier', '5671', '5672'],
  },
  {
    name: 'python-requests-cannot-resolve',
    steps: [
      [server('identity'), service('identity')],
      ready('identity'),
      [
        workload('portal', {
          script: dies(
            'Traceback (most recent call last):',
            '  File "/app/boot.py", line 8, in <module>',
            '    keys = requests.get(url)',
            `requests.exceptions.ConnectionError: HTTPConnectionPool(host='identity-api', port=80): Max retries exceeded with url: /keys (Caused by NewConnectionError('<urllib3.connection.HTTPConnection object at 0x7f2a>: Failed to establish a new connection: [Errno -2] Name or service not known'))`,
          ),
          container: env({ IDENTITY_URL: 'http://identity-api' }),
        }),
      ],
      restarted('portal', 1),
    ],
    finds: ['dependency-address', 'Deployment/portal', 'identity-api'],
  },
  {
    name: 'chinese-client-dials-the-wrong-port',
    steps: [
      [server('cache'), service('cache', { port: 6379 })],
      ready('cache'),
      [
        workload('member', {
          script:
            'echo 会员服务启动; while true; do timeout 2 nc cache $CACHE_PORT </dev/null 2>/dev/null || echo "[错误] 无法连接缓存 cache:$CACHE_PORT，3 秒后重试"; sleep 2; done',
          container: env({ CACHE_HOST: 'cache', CACHE_PORT: '6397' }),
        }),
      ],
      logged('member', /无法连接/, 3),
    ],
    finds: ['dependency-port', 'Deployment/member', '6397', '6379'],
  },
  {
    name: 'client-on-https-port-by-default',
    steps: [
      [server('flags'), service('flags')],
      ready('flags'),
      [
        workload('banner', {
          script: repeats(
            '{"level":"error","msg":"refresh failed","err":"Get \\"https://flags/v1/all\\": context deadline exceeded"}',
          ),
          container: env({ FLAGS_URL: 'https://flags' }),
        }),
      ],
      logged('banner', /failed/, 3),
    ],
    finds: ['dependency-port', 'Deployment/banner', '443', /\b80\b/],
  },
];
