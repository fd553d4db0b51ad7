// Faults whose loudest signal is not their cause, and namespaces with two faults at once.
import type { Fault } from '../fault.ts';
import {
  caller,
  claiming,
  configMap,
  container,
  dependent,
  dies,
  env,
  HOG,
  httpProbe,
  limits,
  print,
  repeats,
  server,
  serves,
  service,
  workload,
} from '../manifests.ts';
import { event, lasts, logged, ready, restarted, waiting } from '../steps.ts';

const chatter = (line: string, times: number) => `for i in $(seq ${times}); do echo "${line}"; done`;

export const misleading: Fault[] = [
  {
    name: 'fatal-line-before-a-long-shutdown',
    steps: [
      [
        workload('quotes', {
          script: [
            chatter('ERROR metrics push failed, attempt $i', 30),
            print('FATAL keystore /etc/keys/app.jks has no alias signing-2027'),
            chatter('INFO closing worker $i', 120),
            dies('INFO shutdown complete'),
          ].join('; '),
        }),
      ],
      restarted('quotes'),
    ],
    finds: ['app-error', 'Deployment/quotes', 'signing-2027'],
  },
  {
    name: 'harmless-refusal-before-the-fatal-line',
    steps: [
      [
        workload('promo', {
          container: env({ OTEL_ENDPOINT: 'http://localhost:4317' }),
          script: dies(
            'WARN traces export: dial tcp 127.0.0.1:4317: connect: connection refused',
            'WARN cannot write /var/cache/promo: permission denied, caching is off',
            'invalid value "ten" for MAX_DISCOUNT: expected a number',
            'exit status 1',
          ),
        }),
      ],
      restarted('promo'),
    ],
    finds: ['app-error', 'Deployment/promo', 'MAX_DISCOUNT'],
  },
  {
    name: 'json-log-with-numeric-levels',
    steps: [
      [
        workload('notify', {
          script: dies(
            '{"level":50,"time":1798000000000,"msg":"template cache miss"}',
            '{"level":60,"time":1798000000100,"err":{"type":"TypeError","message":"SMTP_FROM is not a valid address","stack":"TypeError: SMTP_FROM is not a valid address\\n    at load (/app/config.js:14:9)"},"msg":"cannot start"}',
            '{"level":30,"time":1798000000200,"msg":"flushed 0 messages"}',
          ),
        }),
      ],
      restarted('notify'),
    ],
    finds: ['app-error', 'Deployment/notify', 'SMTP_FROM'],
  },
  {
    name: 'chinese-text-log-with-no-english-level',
    steps: [
      [
        workload('points', {
          kind: 'StatefulSet',
          script: dies(
            '2027-01-02 03:00:01 [信息] 正在加载配置',
            '2027-01-02 03:00:01 [警告] 缓存预热失败，已跳过',
            '2027-01-02 03:00:02 [致命] 启动失败：缺少配置项 points.expire_days',
            '2027-01-02 03:00:02 [信息] 正在释放资源',
            '2027-01-02 03:00:02 [信息] 进程退出',
          ),
        }),
      ],
      restarted('points'),
    ],
    finds: ['app-error', 'StatefulSet/points', 'points.expire_days'],
  },
  {
    name: 'cause-only-in-the-termination-message',
    steps: [
      [
        workload('quiet', {
          script: 'echo starting; echo "shard map v9 is newer than this build" >/dev/termination-log; exit 3',
        }),
      ],
      restarted('quiet'),
    ],
    finds: ['app-error', 'Deployment/quiet', 'shard map v9'],
  },
  {
    name: 'crash-behind-failing-probes',
    steps: [
      [
        server('tickets', {
          script: `echo loading; sleep 5; ${dies("Error: Cannot find module '@acme/pricing'", 'Require stack:', '- /app/index.js', '    at Module._load (node:internal/modules/cjs/loader:1051:27)', '', 'Node.js v20.11.1')}`,
          container: { readinessProbe: httpProbe(), livenessProbe: httpProbe({}, { failureThreshold: 10 }) },
        }),
        service('tickets'),
      ],
      restarted('tickets'),
    ],
    finds: ['app-error', 'Deployment/tickets', '@acme/pricing'],
  },
  {
    name: 'liveness-kill-amid-talk-of-memory',
    steps: [
      [
        server(
          'graph',
          { container: { ...limits({ memory: '64Mi' }), livenessProbe: httpProbe({ path: '/livez' }) } },
          repeats('WARN cache is out of memory, evicting 20 entries'),
        ),
      ],
      restarted('graph'),
    ],
    finds: ['liveness-failing', 'Deployment/graph', '/livez'],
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
    name: 'password-refused-over-http',
    steps: [
      [
        server('search', {
          script:
            'mkdir /tmp/www; echo ok >/tmp/www/index.html; echo /:indexer:right >/tmp/conf; exec httpd -f -p 8080 -h /tmp/www -c /tmp/conf',
        }),
        service('search'),
      ],
      ready('search'),
      [dependent('indexer', 'SEARCH_URL', 'http://indexer:stale@search/')],
      restarted('indexer'),
    ],
    finds: ['dependency-credentials', 'Deployment/indexer', 'search', '401'],
  },
  {
    name: 'service-selects-another-workload',
    steps: [
      [
        server('cart'),
        workload('cart-worker', { script: 'echo consuming; exec sleep 86400' }),
        service('cart', {}, { selector: { app: 'cart-worker' } }),
        caller('web', 'CART_URL', 'http://cart/'),
      ],
      ready('cart', 'cart-worker'),
      logged('web', /ERROR/, 6),
    ],
    finds: ['service-selector', 'Service/cart', 'cart-worker'],
  },
  {
    name: 'second-port-of-a-service-is-wrong',
    steps: [
      [
        server(
          'users',
          {
            container: {
              ports: [
                { name: 'http', containerPort: 8080 },
                { name: 'rpc', containerPort: 9090 },
              ],
            },
          },
          'httpd -f -p 9090',
        ),
        service(
          'users',
          {},
          {
            ports: [
              { name: 'http', port: 80, targetPort: 'http' },
              { name: 'rpc', port: 9090, targetPort: 9091 },
            ],
          },
        ),
        caller('admin', 'USERS_RPC', 'http://users:9090/'),
      ],
      ready('users'),
      logged('admin', /ERROR/, 6),
    ],
    finds: ['service-port', 'Service/users', '9091', '9090'],
  },
  {
    name: 'target-port-wrong-with-none-declared',
    steps: [
      [
        workload('fonts', { script: serves(5000) }),
        service('fonts', { targetPort: 80 }),
        caller('site', 'FONTS_URL', 'http://fonts/'),
      ],
      ready('fonts'),
      logged('site', /ERROR/, 6),
    ],
    finds: ['service-port', 'Service/fonts', '5000', /\b80\b/],
  },
  {
    name: 'server-listens-on-loopback',
    steps: [
      [
        server('notes', {
          script: 'echo "Running on http://127.0.0.1:8080"; exec httpd -f -p 127.0.0.1:8080',
          container: { readinessProbe: { tcpSocket: { port: 'http' }, periodSeconds: 2 } },
        }),
        service('notes'),
      ],
      event(/^Unhealthy/, 15),
      lasts(10),
    ],
    finds: ['readiness-failing', 'Deployment/notes', '127.0.0.1'],
  },
  {
    name: 'chain-through-readiness-to-zero-replicas',
    steps: [
      [
        server('kv', { kind: 'StatefulSet', replicas: 0 }),
        service('kv'),
        server('profile', {
          container: {
            ...env({ KV_HOST: 'kv' }),
            readinessProbe: {
              exec: { command: ['sh', '-c', 'wget -q -O /dev/null http://$KV_HOST/'] },
              periodSeconds: 2,
              timeoutSeconds: 3,
            },
          },
        }),
        service('profile'),
        caller('web', 'PROFILE_URL', 'http://profile/'),
      ],
      event(/^Unhealthy/, 10),
      logged('web', /ERROR/, 8),
    ],
    finds: ['scaled-to-zero', 'StatefulSet/kv', /\b0\b|zero/],
  },
  {
    name: 'chain-by-full-name-to-memory',
    steps: [
      [
        server('ranks', { script: HOG, container: { ...limits({ memory: '16Mi' }), readinessProbe: httpProbe() } }),
        service('ranks'),
        server('board', {
          script:
            'wget -q -O /dev/null http://ranks.$NS.svc.cluster.local/ 2>/dev/null; echo "{\\"level\\":\\"fatal\\",\\"msg\\":\\"依赖服务不可用\\",\\"target\\":\\"ranks.$NS.svc.cluster.local:80\\"}"; exit 1',
          container: { env: [{ name: 'NS', valueFrom: { fieldRef: { fieldPath: 'metadata.namespace' } } }] },
        }),
      ],
      restarted('ranks'),
      restarted('board'),
    ],
    finds: ['oom-killed', 'Deployment/ranks', '16Mi'],
  },
  {
    name: 'caller-has-a-fault-of-its-own',
    steps: [
      [
        server('tax', { container: { image: 'registry.lab/tax:8' } }),
        service('tax'),
        workload('till', {
          container: env({ TAX_URL: 'http://tax/' }),
          script: dies(
            'INFO tax service is http://tax/',
            'panic: runtime error: index out of range [3] with length 3',
            '',
            'goroutine 1 [running]:',
            'main.loadTills()',
          ),
        }),
      ],
      waiting('tax', /ImagePullBackOff/),
      restarted('till'),
    ],
    finds: ['image-not-found', 'Deployment/tax', 'registry.lab/tax:8'],
    also: ['app-error', 'Deployment/till'],
  },
  {
    name: 'absent-claim-and-wrong-selector',
    steps: [
      [workload('archive', claiming('tapes')), server('help'), service('help', {}, { selector: { app: 'helpdesk' } })],
      ready('help'),
      lasts(15),
    ],
    finds: ['pvc-missing', 'Deployment/archive', 'tapes'],
    also: ['service-selector', 'Service/help', 'helpdesk'],
  },
  {
    name: 'two-containers-two-faults',
    steps: [
      [
        workload('media', {
          pod: {
            containers: [
              container('app', HOG, limits({ memory: '20Mi' })),
              container('logs', 'true', { image: 'registry.lab/shipper:6' }),
            ],
          },
        }),
      ],
      restarted('media'),
      waiting('media', /ImagePull/),
    ],
    finds: ['oom-killed', 'Deployment/media', '20Mi'],
    also: ['image-not-found', 'Deployment/media', 'registry.lab/shipper:6'],
  },
];
