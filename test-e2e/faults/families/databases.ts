// Servers that refuse their clients.

import { databaseServer, envFromSecret } from '../common-cases.ts';
import type { Fault } from '../fault.ts';
import {
  container,
  crashScript,
  env,
  failFastClient,
  httpServer,
  logLoopScript,
  secret,
  service,
  workload,
} from '../manifests.ts';
import { waitForLog, waitForReady, waitForRestarts } from '../steps.ts';

export const databases: Fault[] = [
  {
    name: 'postgres-refuses-password',
    staged: 'log lines',
    steps: [
      [
        ...databaseServer('postgres', 5432, ['FATAL:  password authentication failed for user "reports"']),
        workload('reports', {
          container: env({ PGHOST: 'postgres', PGUSER: 'reports' }),
          script: crashScript(
            'psycopg2.OperationalError: connection to server at "postgres", port 5432 failed: FATAL:  password authentication failed for user "reports"',
          ),
        }),
      ],
      waitForReady('postgres'),
      waitForRestarts('reports'),
    ],
    finds: ['dependency-credentials', 'Deployment/reports', 'postgres'],
  },
  {
    name: 'redis-refuses-password-while-client-stays-ready',
    staged: 'log lines',
    steps: [
      [
        ...databaseServer('redis', 6379, ['1:M * Background saving terminated with success']),
        httpServer(
          'sessions',
          { container: env({ REDIS_ADDR: 'redis:6379' }) },
          logLoopScript(
            '{"level":"error","msg":"cannot load session","err":"WRONGPASS invalid username-password pair or user is disabled."}',
          ),
        ),
      ],
      waitForReady('redis'),
      waitForLog('sessions', /WRONGPASS/, 6),
    ],
    finds: ['dependency-credentials', 'Deployment/sessions', /redis|WRONGPASS/i],
  },
  {
    name: 'mysql-is-read-only',
    staged: 'log lines',
    steps: [
      [
        ...databaseServer('orders-db', 3306, ['[Note] mysqld: ready for connections.']),
        httpServer(
          'orders',
          { container: env({ DB_URL: 'jdbc:mysql://orders-db:3306/orders' }) },
          logLoopScript(
            'ERROR SqlExceptionHelper : The MySQL server is running with the --read-only option so it cannot execute this statement',
          ),
        ),
      ],
      waitForReady('orders-db'),
      waitForLog('orders', /read-only/),
    ],
    finds: ['database-read-only', 'StatefulSet/orders-db', /read-only/i],
  },
  {
    name: 'postgres-is-full-for-two-clients',
    staged: 'log lines',
    steps: [
      [
        ...databaseServer('main-db', 5432, ['FATAL:  sorry, too many clients already']),
        httpServer(
          'accounts',
          { container: env({ DATABASE_URL: 'postgres://main-db:5432/app' }) },
          logLoopScript('ERROR query failed: pq: sorry, too many clients already'),
        ),
        workload('exports', {
          container: env({ PGHOST: 'main-db' }),
          script: crashScript('error: sorry, too many clients already'),
        }),
      ],
      waitForReady('main-db'),
      waitForRestarts('exports'),
      waitForLog('accounts', /too many/),
    ],
    finds: ['database-connections', 'StatefulSet/main-db', /too many clients|connections/i],
  },
  {
    name: 'password-refused-over-http',
    steps: [
      [
        httpServer('search', {
          script:
            'mkdir /tmp/www; echo ok >/tmp/www/index.html; echo /:indexer:right >/tmp/conf; exec httpd -f -p 8080 -h /tmp/www -c /tmp/conf',
        }),
        service('search'),
      ],
      waitForReady('search'),
      [failFastClient('indexer', 'SEARCH_URL', 'http://indexer:stale@search/')],
      waitForRestarts('indexer'),
    ],
    finds: ['dependency-credentials', 'Deployment/indexer', 'search', '401'],
  },
  {
    name: 'mongo-refuses-a-node-client',
    steps: [
      [httpServer('mongo', { kind: 'StatefulSet' }), service('mongo', { port: 27017 })],
      waitForReady('mongo'),
      [
        secret('comments-db', { password: 'old' }),
        workload('comments', {
          script: crashScript(
            '> comments@1.0.0 start',
            'connecting to mongo:27017 as comments_rw',
            'MongoServerError: Authentication failed.',
            '    at Connection.onMessage (/app/node_modules/mongodb/lib/cmap/connection.js:202:26)',
            'Node.js v20.11.1',
          ),
          container: {
            env: [
              ...env({ MONGO_HOST: 'mongo' }).env,
              ...envFromSecret('MONGO_PASSWORD', 'comments-db', 'password').env,
            ],
          },
        }),
      ],
      waitForRestarts('comments', 1),
    ],
    finds: ['dependency-credentials', 'Deployment/comments', /mongo/i],
    staged: 'log lines',
  },
  {
    name: 'broker-refuses-a-consumers-login',
    staged: 'log lines',
    steps: [
      [
        ...databaseServer('rabbitmq', 5672, [
          "2027-01-02 09:14:00.1 [error] <0.912.0> PLAIN login refused: user 'invoices' - invalid credentials",
        ]),
        secret('invoices-amqp', { password: 'not-a-real-one' }),
      ],
      waitForReady('rabbitmq'),
      [
        workload('invoices', {
          script: crashScript(
            'INFO:pika.adapters.utils.connection_workflow:Pika version 1.3.2 connecting to rabbitmq:5672',
            'Traceback (most recent call last):',
            '  File "/app/consume.py", line 18, in <module>',
            '    connection = pika.BlockingConnection(parameters)',
            "pika.exceptions.ProbableAuthenticationError: ConnectionClosedByBroker: (403) 'ACCESS_REFUSED - Login was refused using authentication mechanism PLAIN. For details see the broker logfile.'",
          ),
          container: {
            env: [
              ...env({ AMQP_HOST: 'rabbitmq' }).env,
              ...envFromSecret('AMQP_PASSWORD', 'invoices-amqp', 'password').env,
            ],
          },
        }),
      ],
      waitForRestarts('invoices'),
    ],
    finds: ['dependency-credentials', 'Deployment/invoices', /ACCESS_REFUSED|[Ll]ogin was refused/],
  },
  {
    name: 'redis-is-a-replica-after-a-failover',
    staged: 'log lines',
    steps: [
      databaseServer('redis', 6379, ['1:S 02 Jan 2027 09:16:03.412 * MASTER <-> REPLICA sync: Finished with success']),
      waitForReady('redis'),
      [
        httpServer(
          'carts',
          { container: env({ REDIS_URL: 'redis://redis:6379/0' }) },
          logLoopScript(
            'time=2027-01-02T09:16:10Z level=INFO msg="GET /cart" status=200',
            'time=2027-01-02T09:16:11Z level=ERROR msg="saving cart" err="READONLY You can\'t write against a read only replica."',
          ),
        ),
      ],
      waitForLog('carts', /READONLY/, 6),
    ],
    finds: ['database-read-only', 'StatefulSet/redis', /READONLY|read.only/],
  },
  {
    name: 'mysql-is-full-and-its-client-unready',
    staged: 'log lines',
    steps: [
      databaseServer('mariadb', 3306, [
        "2027-01-02  9:18:00 0 [Warning] Aborted connection 0 to db: 'unconnected' user: 'unauthenticated' host: 'connecting host' (Too many connections)",
      ]),
      waitForReady('mariadb'),
      [
        httpServer(
          'tickets',
          {
            container: {
              ...env({ SPRING_DATASOURCE_URL: 'jdbc:mysql://mariadb:3306/tickets' }),
              readinessProbe: { exec: { command: ['false'] }, periodSeconds: 2 },
            },
          },
          logLoopScript(
            '2027-01-02 09:18:04.120  WARN 1 --- [exec-3] o.s.b.a.jdbc.DataSourceHealthIndicator : DataSource health check failed',
            'org.springframework.jdbc.CannotGetJdbcConnectionException: Failed to obtain JDBC Connection',
            '\tat org.springframework.jdbc.datasource.DataSourceUtils.getConnection(DataSourceUtils.java:84)',
            'Caused by: java.sql.SQLNonTransientConnectionException: Data source rejected establishment of connection,  message from server: "Too many connections"',
          ),
        ),
      ],
      waitForLog('tickets', /Too many/, 6),
    ],
    finds: ['database-connections', 'StatefulSet/mariadb', /[Tt]oo many connections/],
  },
  {
    name: 'pgx-is-refused-after-a-password-rotation',
    staged: 'log lines',
    steps: [
      databaseServer('pg-rw', 5432, [
        '2027-01-02 09:15:00.1 UTC [412] FATAL:  password authentication failed for user "payouts"',
      ]),
      waitForReady('pg-rw'),
      [
        httpServer('payouts', {
          container: env({ DB_HOST: 'pg-rw' }),
          pod: {
            initContainers: [
              container(
                'migrate',
                crashScript(
                  '2027/01/02 09:15:00 goose run: failed to connect to `host=pg-rw user=payouts database=payouts`: failed SASL auth (FATAL: password authentication failed for user "payouts" (SQLSTATE 28P01))',
                ),
                env({ DB_HOST: 'pg-rw' }),
              ),
            ],
          },
        }),
      ],
      waitForRestarts('payouts'),
    ],
    finds: ['dependency-credentials', 'Deployment/payouts', 'password authentication failed'],
  },
];
