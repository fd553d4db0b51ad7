import { describe, expect, it } from '@jest/globals';
import { alert, app, listCauses, repeated, runReport } from '../../testing/systems.ts';

const refused = (address) => `Error: dial tcp ${address}: connect: connection refused`;

describe('a chain of calls', () => {
  const chain = [
    app('web', { env: { CART_URL: 'http://cart:8080' } }),
    app('cart', { env: { STORE_HOST: 'store', STORE_PORT: '8080' }, crashes: true, log: refused('store:8080') }),
    app('store', { crashes: true, log: 'panic: corrupt index' }),
    app('mailer', { crashes: true, log: 'panic: nil map' }),
  ];

  it.each(['web', 'cart'])('is one finding on its end, when asked about %s', async (target) => {
    const { findings } = await runReport(chain, { target });
    expect(findings).toMatchObject([{ signature: 'app-error:Deployment/shop/store:main' }]);
    expect(findings[0].affects.map(({ name }) => name)).toEqual(['cart', 'web']);
  });

  it('ranks first the fault that an alert is near', async () => {
    expect(await listCauses(chain)).toEqual(['app-error store', 'app-error mailer']);
    expect((await listCauses(chain, { alerts: [alert('Backlog', { service: 'mailer' })] }))[0]).toBe(
      'app-error mailer',
    );
  });

  it('reports an unrelated crash of a caller separately', async () => {
    const cart = app('cart', { env: { STORE_ADDR: 'store:8080' }, crashes: true, log: 'panic: nil map' });
    expect(await listCauses([cart, chain[2]], { target: 'cart' })).toEqual(['app-error cart']);
  });

  it('follows a host that only a log names', async () => {
    expect(
      await listCauses([app('web', { log: repeated(refused('store:8080')) }), chain[2]], { target: 'web' }),
    ).toEqual(['app-error store']);
  });
});

it.each([
  ['most', 1, ['dependency-credentials web']],
  ['few', 20, []],
])('judges a ready client with %s of its calls answered 401', async (_, successes, causes) => {
  const log = `${repeated('INFO served', successes)}\n${repeated('ERROR GET http://cart:8080/ returned 401')}`;
  expect(await listCauses([app('cart'), app('web', { env: { CART_URL: 'http://cart:8080' }, log })])).toEqual(causes);
});

describe('a client with a wrong setting', () => {
  it.each([
    ['dependency-address', { env: { LEDGER_ADDR: 'legder:8080' } }],
    [
      'dependency-address',
      {
        env: { BOOKS: 'http://accounts:8080' },
        log: repeated('Error: lookup accounts on 10.96.0.10:53: no such host'),
      },
    ],
    ['dependency-port', { env: { DSN: 'jdbc:mysql://ledger.shop.svc:8081/books' } }],
    ['dependency-port', { container: { command: 'sync --host ledger --port 8081' } }],
    [
      'dependency-dns',
      { env: { LEDGER_ADDR: 'ledger:8080' }, spec: { dns: { policy: 'Default', nameservers: [], searches: [] } } },
    ],
    ['dependency-credentials', { log: repeated('FATAL: password authentication failed for user "till"') }],
  ])('has %s (%#)', async (cause, options) => {
    expect(await listCauses([app('ledger'), app('till', options)])).toEqual([`${cause} till`]);
  });

  it.each([
    ['an address that it never uses', { env: { ASSISTANT_ADDR: 'assistant:80' } }],
    [
      'a collector that is not there',
      {
        env: { OTEL_ENDPOINT: 'http://otel:4317' },
        log: repeated('Error: lookup otel on 10.96.0.10:53: no such host'),
      },
    ],
    [
      'errors from before it connected',
      { log: `${repeated('ERROR 1040: Too many connections')}\nconnected to the database` },
    ],
    ["its users' wrong passwords", { log: repeated('WARN authentication failed for a customer') }],
  ])('is healthy with %s', async (_, options) => {
    expect(await listCauses([app('ledger'), app('till', options)])).toEqual([]);
  });

  it('has a wrong resolver if its siblings resolve the name that it cannot', async () => {
    const env = { REGISTRY_ADDR: 'registry.example.com:8848' };
    const till = app('till', { env, crashes: true, log: 'java.net.UnknownHostException: registry.example.com' });
    expect(await listCauses([till])).toEqual(['dependency-address till']);
    expect(await listCauses([till, app('ledger', { env, log: 'ready' }), app('stock', { env, log: 'ready' })])).toEqual(
      ['dependency-dns till'],
    );
  });

  it('is offered a rollback only if Ready pods would show that it worked', async () => {
    const moved = { env: { LEDGER_ADDR: 'ledger:8081' }, was: { env: { LEDGER_ADDR: 'ledger:8080' } } };
    const ready = await runReport([app('ledger'), app('till', moved)]);
    expect(ready.findings).toMatchObject([{ cause: 'dependency-port', fix: [] }]);
    expect(ready.recommendations[0].command).toContain('rollout undo deployment/till');
    const crashed = await runReport([app('ledger'), app('till', { ...moved, crashes: true })]);
    expect(crashed.findings).toMatchObject([{ cause: 'dependency-port', fix: [{ type: 'rollback' }] }]);
  });
});

describe('Spring services that keep the address of their database in a Secret', () => {
  const NAMES = ['loan', 'loan-archive', 'member', 'shelf', 'fine', 'notice'];
  const spring = (level, message, ...rest) =>
    [`2027-03-01 02:59:00.123 ${level} 1 --- [main] o.example.Library : ${message}`, ...rest].join('\n');
  const died = (cause) =>
    spring(
      'ERROR',
      'Application run failed',
      'org.springframework.beans.factory.BeanCreationException: Error creating bean',
      '\tat org.example.Main.run(Main.java:1)',
      ...cause.map((one) => `Caused by: ${one}`),
    );
  const NO_LINK = 'com.mysql.cj.jdbc.exceptions.CommunicationsException: Communications link failure';
  const library = (changed = {}) => [
    ...NAMES.map((name) =>
      app(`lib-${name}-service`, {
        container: { envFrom: [{ kind: 'Secret', name: `lib-${name}-mysql` }] },
        ...changed[name],
      }),
    ),
    app('lib-gateway-service', changed['gateway']),
    app('registrydb', { image: 'mysql:8', port: 3306 }),
    app('libdb', { image: 'mysql:8', port: 3306, ...changed['db'] }),
  ];
  const failing = (message) => ({ log: repeated(spring('ERROR', message)) });
  const READ_ONLY = failing(
    'The MySQL server is running with the --read-only option so it cannot execute this statement',
  );
  const STARVED = failing(
    'java.sql.SQLTransientConnectionException: HikariPool-1 - Connection is not available, request timed out after 30000ms.',
  );
  const errors = { alerts: [alert('HighErrorRate', { service: 'lib-loan-service' })] };

  it.each([
    [
      'dependency-credentials lib-loan-service',
      { loan: { crashes: true, log: died(["java.sql.SQLException: Access denied for user 'loan'@'10.1.0.4'"]) } },
    ],
    ['dependency-credentials lib-loan-service', { loan: { crashes: true, env: { LOAN_MYSQL_PASSWORD: 'x' } } }],
    [
      'dependency-credentials lib-loan-service',
      {
        loan: {
          crashes: true,
          env: { API_TOKEN: 'x' },
          was: { env: { API_TOKEN: { kind: 'Secret', name: 's', key: 'k' } } },
        },
      },
    ],
    ['dependency-port lib-loan-service', { loan: { crashes: true, env: { LOAN_MYSQL_PORT: '3307' } } }],
    [
      'dependency-port lib-loan-service',
      { loan: { crashes: true, log: died([NO_LINK, 'java.net.ConnectException: Connection refused']) } },
    ],
    [
      'dependency-dns lib-loan-service',
      { loan: { crashes: true, log: died([NO_LINK, 'java.net.UnknownHostException: libdb']) } },
    ],
    [
      'dependency-dns lib-loan-service',
      { loan: failing('java.net.UnknownHostException: lib-shelf-service.shop.svc.cluster.local') },
    ],
    [
      'secret-missing lib-loan-service',
      {
        loan: {
          crashes: true,
          container: { envFrom: [] },
          was: { container: { envFrom: [{ kind: 'Secret', name: 'loan-db' }] } },
        },
      },
    ],
    [
      'secret-missing lib-loan-service',
      { loan: { crashes: true, container: {}, log: died([NO_LINK, 'java.net.UnknownHostException: loan-mysql']) } },
    ],
    ['database-connections libdb', { loan: STARVED, fine: STARVED }],
    ['route-misdirected lib-loan-service', { gateway: failing('java.net.UnknownHostException: lib-loan-service-v2') }],
    ['database-read-only libdb', { loan: READ_ONLY, fine: READ_ONLY }],
    [
      'database-connections libdb',
      { loan: { crashes: true, log: died(['java.sql.SQLNonTransientConnectionException: Too many connections']) } },
    ],
    ['route-misdirected lib-loan-service', { gateway: { env: { LOAN_SERVICE_HOST: 'lib-loan-archive-service' } } }],
    ['route-misdirected lib-loan-service', { gateway: { env: { LOAN_SERVICE_HOST: 'lib-nowhere' } } }],
    [
      'route-misdirected lib-fine-service',
      {
        gateway: {
          env: {
            SPRING_CLOUD_GATEWAY_ROUTES_0_URI: 'lb://lib-member-service',
            SPRING_CLOUD_GATEWAY_ROUTES_0_PREDICATES_0: 'Path=/api/v1/fineservice/**',
          },
        },
      },
    ],
  ])('have %s (%#)', async (finding, changed) => {
    expect(await listCauses(library(changed))).toEqual([finding]);
  });

  it.each([
    ['database-read-only', 'mysqld --read-only --port=3306'],
    ['database-connections', 'mysqld --max_connections=2'],
  ])("have %s by the database's own arguments, once a client suffers", async (cause, command) => {
    const system = library({ db: { container: { command } } });
    expect(await listCauses(system)).toEqual([]);
    expect(await listCauses(system, errors)).toEqual([`${cause} libdb`]);
  });

  it('have their logs read when the database is the target', async () => {
    expect(await listCauses(library({ loan: READ_ONLY }), { target: 'libdb' })).toEqual(['database-read-only libdb']);
  });

  it('have their slowness traced with no known calls, past an old crash', async () => {
    const slow = (name, from, to) =>
      alert('Latency', { service: `lib-${name}-service` }, `median rose from ${from}ms to ${to}ms`);
    const alerts = [slow('gateway', 30, 1500), slow('loan', 60, 1400), slow('shelf', 8, 1200), slow('member', 5, 210)];
    const system = library({ notice: { crashes: true } });
    expect((await listCauses(system, { alerts }))[0]).toBe('network-delay lib-shelf-service');
  });
});
