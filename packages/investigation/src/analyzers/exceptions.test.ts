// Each case stands beside one that differs only in what makes it an exception to a rule.
import { expect, it } from '@jest/globals';
import { deployment, listFindings, object } from '../testing/builders.ts';
import { podSpec } from '../testing/placement.ts';
import { alert, app, listCauses, repeated, runReport } from '../testing/systems.ts';

const LOGIN_REFUSED = repeated('ERROR password authentication failed for user "shop"');
const postgres = () => app('db', { image: 'postgres:16', port: 5432 });

it('passes over an Ingress route whose back end is in an annotation', async () => {
  const withPort = (port) => [
    app('cart'),
    object('Ingress', 'door', { routes: [{ path: '/', service: 'redirect', port }] }),
  ];
  expect(await listCauses(withPort('80'))).toEqual(['ingress-broken door']);
  expect(await listCauses(withPort('use-annotation'))).toEqual([]);
});

it('does not miss the default service account, which Kubernetes makes itself', async () => {
  const isMissed = async (serviceAccount) =>
    (await listFindings(deployment([{}], { template: podSpec({ serviceAccount }) }))).some(
      ({ cause }) => cause === 'service-account-missing',
    );
  expect([await isMissed('cart'), await isMissed('default')]).toEqual([true, false]);
});

it("reads a refusal from the Deployment's condition once the event has expired", async () => {
  const message = 'pods "cart-1-" is forbidden: violates PodSecurity "restricted:latest"';
  const conditions = [{ type: 'ReplicaFailure', status: 'True', message }];
  expect(await listFindings(deployment([{}], { conditions }))).toMatchObject([{ cause: 'admission-denied' }]);
});

it('blames a host alias only if it leads elsewhere and something fails', async () => {
  const web = (ip, log?) => [app('cart'), app('web', { log, spec: { hostAliases: [{ ip, hostnames: ['cart'] }] } })];
  const refused = repeated('ERROR dial tcp cart:8080: connection refused');
  expect(await listCauses(web('192.0.2.7', refused))).toEqual(['dependency-dns web']);
  expect(await listCauses(web('192.0.2.7'))).toEqual([]);
  expect(await listCauses(web('10.96.0.4', refused))).not.toContain('dependency-dns web');
});

it("does not blame a caller that only passes on its server's refused login", async () => {
  const web = app('web', { env: { CART_URL: 'http://cart:8080' }, log: LOGIN_REFUSED });
  expect(await listCauses([web, app('cart')])).toContain('dependency-credentials web');
  expect(await listCauses([web, app('cart', { log: LOGIN_REFUSED })])).not.toContain('dependency-credentials web');
});

it('blames the database for refused logins, unless a client has just been changed', async () => {
  const env = { DB_HOST: 'db', DB_PASSWORD: 'a' };
  const clients = (was?) => [
    postgres(),
    app('cart', { env, log: LOGIN_REFUSED, was }),
    app('web', { env, log: LOGIN_REFUSED }),
  ];
  expect(await listCauses(clients())).toEqual(['dependency-credentials db']);
  expect(await listCauses(clients({ env: { ...env, DB_PASSWORD: 'b' } }))).toContain('dependency-credentials cart');
});

it('suspects a password that differs from the one on which its healthy siblings agree', async () => {
  const withPassword = (DB_PASSWORD) => [
    app('cart', { env: { DB_PASSWORD }, crashes: true }),
    ...['web', 'stock'].map((name) => app(name, { env: { DB_PASSWORD: 'a' } })),
  ];
  expect(await listCauses(withPassword('b'))).toEqual(['dependency-credentials cart']);
  expect(await listCauses(withPassword('a'))).toEqual(['app-error cart']);
});

it("blames a database's port without a host only if no database has it and something fails", async () => {
  const cart = (POSTGRES_PORT, crashes) => [postgres(), app('cart', { env: { POSTGRES_PORT }, crashes })];
  expect(await listCauses(cart('5433', true))).toEqual(['dependency-port cart']);
  expect(await listCauses(cart('5432', true))).toEqual(['app-error cart']);
  expect(await listCauses(cart('5433', false))).toEqual([]);
});

it('does not blame a wrong port of a collector that no log complains of', async () => {
  const calling = (name) => [app(name), app('web', { env: { TARGET_URL: `http://${name}:4317` } })];
  expect(await listCauses(calling('cart'))).toEqual(['dependency-port web']);
  expect(await listCauses(calling('otel-collector'))).not.toContain('dependency-port web');
});

it('blames the database for statements that time out, unless their client has just been released', async () => {
  const log = repeated('ERROR canceling statement due to statement timeout');
  const cart = (was?) => [postgres(), app('cart', { env: { DB_HOST: 'db' }, log, was })];
  expect(await listCauses(cart())).toEqual(['app-error db']);
  expect(await listCauses(cart({ image: 'cart:0' }))).toEqual(['app-error cart']);
});

it('does not blame a database of the namespace for the errors of one outside the cluster', async () => {
  const log = repeated('ERROR canceling statement due to statement timeout');
  const cart = (env) => [postgres(), app('cart', { env, log })];
  expect(await listCauses(cart({}))).toEqual(['app-error db']);
  expect(await listCauses(cart({ DB_HOST: 'pg.example.com' }))).toEqual(['app-error cart']);
});

it('blames no error that an alert about latency cannot be about', async () => {
  const cart = app('cart', {
    log: repeated('INFO basket saved\nINFO basket priced\nERROR basket mixes two warehouses'),
  });
  const withAlert = (name) => runReport([cart], { alerts: [alert(name, { service: 'cart' })] });
  expect((await withAlert('HighErrorRate')).findings).toMatchObject([{ cause: 'app-error' }]);
  expect(await withAlert('HighLatency')).toMatchObject({ findings: [], context: { logs: { errors: [{ count: 5 }] } } });
});
