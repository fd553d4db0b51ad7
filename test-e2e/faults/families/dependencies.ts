import type { Fault } from '../fault.ts';
import {
  caller,
  claiming,
  configMap,
  container,
  dependent,
  dies,
  env,
  repeats,
  server,
  serves,
  service,
  workload,
} from '../manifests.ts';
import { lasts, logged, ready, restarted, waiting } from '../steps.ts';

/** Listens on a database's port, and logs these lines over and over. */
const database = (name: string, port: number, lines: string[], rest: object = {}) => [
  workload(name, {
    kind: 'StatefulSet',
    script: `(${repeats(...lines)}) & ${serves(port)}`,
    container: { ports: [{ containerPort: port }], ...rest },
  }),
  service(name, { port, targetPort: port }),
];
const backend = (name: string) => [server(name), service(name)];

export const dependencies: Fault[] = [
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
    name: 'postgres-refuses-password',
    staged: 'log lines',
    steps: [
      [
        ...database('postgres', 5432, ['FATAL:  password authentication failed for user "reports"']),
        workload('reports', {
          container: env({ PGHOST: 'postgres', PGUSER: 'reports' }),
          script: dies(
            'psycopg2.OperationalError: connection to server at "postgres", port 5432 failed: FATAL:  password authentication failed for user "reports"',
          ),
        }),
      ],
      ready('postgres'),
      restarted('reports'),
    ],
    finds: ['dependency-credentials', 'Deployment/reports', 'postgres'],
  },
  {
    name: 'redis-refuses-password-while-client-stays-ready',
    staged: 'log lines',
    steps: [
      [
        ...database('redis', 6379, ['1:M * Background saving terminated with success']),
        server(
          'sessions',
          { container: env({ REDIS_ADDR: 'redis:6379' }) },
          repeats(
            '{"level":"error","msg":"cannot load session","err":"WRONGPASS invalid username-password pair or user is disabled."}',
          ),
        ),
      ],
      ready('redis'),
      logged('sessions', /WRONGPASS/, 6),
    ],
    finds: ['dependency-credentials', 'Deployment/sessions', /redis|WRONGPASS/i],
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
    name: 'mysql-is-read-only',
    staged: 'log lines',
    steps: [
      [
        ...database('orders-db', 3306, ['[Note] mysqld: ready for connections.']),
        server(
          'orders',
          { container: env({ DB_URL: 'jdbc:mysql://orders-db:3306/orders' }) },
          repeats(
            'ERROR SqlExceptionHelper : The MySQL server is running with the --read-only option so it cannot execute this statement',
          ),
        ),
      ],
      ready('orders-db'),
      logged('orders', /read-only/),
    ],
    finds: ['database-read-only', 'StatefulSet/orders-db', /read-only/i],
  },
  {
    name: 'postgres-is-full-for-two-clients',
    staged: 'log lines',
    steps: [
      [
        ...database('main-db', 5432, ['FATAL:  sorry, too many clients already']),
        server(
          'accounts',
          { container: env({ DATABASE_URL: 'postgres://main-db:5432/app' }) },
          repeats('ERROR query failed: pq: sorry, too many clients already'),
        ),
        workload('exports', {
          container: env({ PGHOST: 'main-db' }),
          script: dies('error: sorry, too many clients already'),
        }),
      ],
      ready('main-db'),
      restarted('exports'),
      logged('accounts', /too many/),
    ],
    finds: ['database-connections', 'StatefulSet/main-db', /too many clients|connections/i],
  },
  {
    name: 'chain-from-crashing-client-to-absent-image',
    steps: [
      [
        server('tokens', { container: { image: 'registry.lab/tokens:5' } }),
        service('tokens'),
        dependent('login', 'TOKENS_URL', 'http://tokens/'),
      ],
      waiting('tokens', /ImagePullBackOff/),
      restarted('login'),
    ],
    finds: ['image-not-found', 'Deployment/tokens', 'registry.lab/tokens:5'],
  },
  {
    name: 'chain-of-three-to-absent-claim',
    steps: [
      [
        server('blobs', claiming('blob-disk', { kind: 'StatefulSet' })),
        service('blobs'),
        dependent('files', 'BLOBS_URL', 'http://blobs/'),
        service('files'),
        caller('desk', 'FILES_URL', 'http://files/'),
      ],
      restarted('files'),
      logged('desk', /ERROR/),
    ],
    finds: ['pvc-missing', 'StatefulSet/blobs', 'blob-disk'],
  },
  {
    name: 'chain-from-waiting-init-container-to-absent-secret',
    steps: [
      [
        server('config', { container: { envFrom: [{ secretRef: { name: 'git-login' } }] } }),
        service('config'),
        workload('trips', {
          pod: {
            initContainers: [
              container('wait', 'until wget -q -O /dev/null http://config/; do echo waiting for config; sleep 3; done'),
            ],
          },
        }),
      ],
      waiting('config', /ConfigError/),
      lasts(40),
    ],
    finds: ['secret-missing', 'Deployment/config', 'git-login'],
  },
];
