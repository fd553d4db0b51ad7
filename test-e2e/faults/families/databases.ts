// Servers that refuse their clients.
import type { Fault } from '../fault.ts';
import { dependent, dies, env, repeats, secret, server, service, workload } from '../manifests.ts';
import { database, fromSecret } from '../shapes.ts';
import { logged, ready, restarted } from '../steps.ts';

export const databases: Fault[] = [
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
];
