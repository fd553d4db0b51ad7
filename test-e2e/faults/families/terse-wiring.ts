// Short chains of small services with one mistake, whose clients say little.
import type { Fault } from '../fault.ts';
import {
  caller,
  configMap,
  container,
  cronJob,
  dependent,
  dies,
  env,
  HOG,
  httpProbe,
  job,
  limits,
  mounting,
  repeats,
  requests,
  secret,
  server,
  serves,
  service,
  workload,
} from '../manifests.ts';
import { inPhase, kubectl, logged, ready, restarted, unscheduled, waiting } from '../steps.ts';

const fromSecret = (variable: string, name: string, key: string) => ({
  env: [{ name: variable, valueFrom: { secretKeyRef: { name, key } } }],
});

export const terseWiring: Fault[] = [
  {
    name: 'chain-of-three-to-a-missing-setting',
    steps: [
      [
        workload('tax', { script: dies('tax service 1.2', 'VAT_TABLE must be set', 'exiting') }),
        dependent('totals', 'TAX_URL', 'http://tax/'),
        caller('till', 'TOTALS_URL', 'http://totals/'),
        ...['tax', 'totals', 'till'].map((name) => service(name)),
      ],
      restarted('tax', 1),
      restarted('totals', 1),
      logged('till', /failed/, 2),
    ],
    finds: ['app-error', 'Deployment/tax', 'VAT_TABLE'],
  },
  {
    name: 'nginx-upstream-name-is-wrong',
    steps: [
      [server('catalog'), service('catalog')],
      ready('catalog'),
      [
        configMap('front-conf', { 'site.conf': 'server {\n  location / { proxy_pass http://catalogue; }\n}\n' }),
        workload(
          'front',
          mounting(
            { configMap: { name: 'front-conf' } },
            {
              script: dies(
                '/docker-entrypoint.sh: Configuration complete; ready for start up',
                'nginx: [emerg] host not found in upstream "catalogue" in /data/site.conf:2',
              ),
            },
          ),
        ),
      ],
      restarted('front', 1),
    ],
    finds: ['route-misdirected', 'Service/catalog', 'catalogue'],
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
    name: 'job-calls-a-service-with-a-bad-selector',
    steps: [
      [server('ledger'), service('ledger', {}, { selector: { app: 'ledger-api' } })],
      ready('ledger'),
      [
        job('close-day', {
          script: 'timeout 3 wget -q -O- $LEDGER_URL || { echo "could not reach $LEDGER_URL"; exit 1; }',
          container: env({ LEDGER_URL: 'http://ledger/' }),
        }),
      ],
      inPhase('close-day', 'Failed'),
    ],
    finds: ['service-selector', 'Service/ledger', 'ledger-api'],
  },
  {
    name: 'silent-waiter-behind-an-unscheduled-store',
    steps: [
      [
        server('store', { kind: 'StatefulSet', pod: { nodeSelector: { disktype: 'nvme' } } }),
        service('store'),
        server('api', {
          pod: {
            initContainers: [
              container(
                'wait',
                'until timeout 2 nc store 80 </dev/null 2>/dev/null; do echo waiting for store; sleep 2; done',
              ),
            ],
          },
        }),
        service('api'),
        caller('site', 'API_URL', 'http://api/'),
      ],
      logged('site', /failed/, 3),
      ...unscheduled,
    ],
    finds: ['node-selector', 'StatefulSet/store', 'disktype', 'nvme'],
  },
  {
    name: 'middle-of-a-chain-has-a-wrong-target-port',
    steps: [
      [server('prices'), service('prices'), service('basket', { targetPort: 3000 })],
      ready('prices'),
      [caller('basket', 'PRICES_URL', 'http://prices/'), caller('shop', 'BASKET_URL', 'http://basket/')],
      ready('basket'),
      logged('shop', /failed/, 3),
    ],
    finds: ['service-port', 'Service/basket', '3000', '8080'],
  },
  {
    name: 'mongo-refuses-a-node-client',
    steps: [
      [server('mongo', { kind: 'StatefulSet' }), service('mongo', { port: 27017 })],
      ready('mongo'),
      [
        secret('comments-db', { password: 'old' }),
        workload('comments', {
          script: dies(
            '> comments@1.0.0 start',
            'connecting to mongo:27017 as comments_rw',
            'MongoServerError: Authentication failed.',
            '    at Connection.onMessage (/app/node_modules/mongodb/lib/cmap/connection.js:202:26)',
            'Node.js v20.11.1',
          ),
          container: {
            env: [...env({ MONGO_HOST: 'mongo' }).env, ...fromSecret('MONGO_PASSWORD', 'comments-db', 'password').env],
          },
        }),
      ],
      restarted('comments', 1),
    ],
    finds: ['dependency-credentials', 'Deployment/comments', /mongo/i],
    staged: 'log lines',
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
  {
    name: 'daemon-reads-an-absent-secret-key',
    steps: [
      [
        secret('shipper', { api_key: 'x' }),
        workload('shipper', { kind: 'DaemonSet', container: fromSecret('TOKEN', 'shipper', 'token') }),
      ],
      waiting('shipper', /CreateContainerConfigError/),
    ],
    finds: ['secret-missing', 'DaemonSet/shipper', 'token'],
  },
  {
    name: 'cron-run-is-out-of-memory',
    steps: [
      [cronJob('rollup', { script: HOG, container: limits({ memory: '16Mi' }) })],
      kubectl('create', 'job', 'rollup-now', '--from=cronjob/rollup'),
      inPhase('rollup', 'Failed'),
    ],
    finds: ['oom-killed', 'CronJob/rollup', '16Mi'],
  },
  {
    name: 'working-folder-hides-the-script',
    steps: [
      [
        workload(
          'render',
          mounting({ emptyDir: {} }, { container: { command: ['./render.sh'], workingDir: '/data' } }),
        ),
      ],
      restarted('render', 1),
    ],
    finds: ['start-failed', 'Deployment/render', 'render.sh'],
  },
  {
    name: 'port-variable-moves-the-server',
    steps: [
      [
        server('search', {
          kind: 'StatefulSet',
          script:
            'mkdir /tmp/w; echo ok >/tmp/w/healthz; echo "Server running at http://0.0.0.0:$PORT/"; exec httpd -f -p $PORT -h /tmp/w',
          container: { ...env({ PORT: '9200' }), livenessProbe: httpProbe({ port: 'http' }) },
        }),
      ],
      restarted('search', 1),
    ],
    finds: ['liveness-port', 'StatefulSet/search', '8080', '9200'],
  },
  {
    name: 'writes-into-its-config-mount',
    steps: [
      [
        configMap('proxy', { 'proxy.conf': 'workers=WORKERS' }),
        workload(
          'proxy',
          mounting(
            { configMap: { name: 'proxy' } },
            { script: 'echo rendering config; echo workers=4 >/data/proxy.conf || { echo "setup failed"; exit 1; }' },
          ),
        ),
      ],
      restarted('proxy', 1),
    ],
    finds: ['volume-permission', 'Deployment/proxy', '/data', /read-?only/i],
  },
  {
    name: 'stateful-sidecar-wants-too-much-cpu',
    steps: [
      [
        workload('events', {
          kind: 'StatefulSet',
          pod: {
            containers: [
              container('app', serves()),
              container('compactor', 'exec sleep 86400', requests({ cpu: '500' })),
            ],
          },
        }),
      ],
      ...unscheduled,
    ],
    finds: ['insufficient-cpu', 'StatefulSet/events', '500'],
  },
  {
    name: 'bad-value-arrives-in-a-rollout',
    steps: [
      [
        server('pool', {
          script: `echo "pool size $POOL_SIZE"; [ "$POOL_SIZE" -gt 0 ] || exit 1; ${serves()}`,
          container: { ...env({ POOL_SIZE: '10' }), readinessProbe: httpProbe() },
        }),
      ],
      ready('pool'),
      kubectl('set', 'env', 'deployment/pool', 'POOL_SIZE=ten'),
      restarted('pool', 1),
    ],
    finds: ['app-error', 'Deployment/pool', 'POOL_SIZE', 'ten'],
  },
];
