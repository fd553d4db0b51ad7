import { findIncident, findLatestDiagnosis } from '@dod/store';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { eventually, type System, startSystem } from '../harness/index.ts';
import { type Kubernetes, startKubernetes } from '../stand-ins/kubernetes.ts';

let cluster: Kubernetes;
let system: System;
beforeAll(async () => {
  cluster = await startKubernetes();
  system = await startSystem({
    services: ['ingest', 'correlate', 'diagnose', 'safety-audit'],
    kubeconfig: cluster.kubeconfig,
  });
});
afterAll(async () => {
  await system.stop();
  await cluster.stop();
});

const expose = (namespace, name, app = name) =>
  cluster.put({
    apiVersion: 'v1',
    kind: 'Service',
    metadata: { namespace, name },
    spec: { selector: { app }, ports: [{ port: 80, targetPort: 8080 }] },
  });
const deployCaller = (namespace, name, url, minutesAgo = 600) =>
  cluster.deploy({ namespace, name, container: { env: [{ name: 'BACKEND_URL', value: url }] } }, minutesAgo);
const incident = (id) => system.store.query((db) => findIncident(db, id));
const report = (id) => system.store.query((db) => findLatestDiagnosis(db, id));

let opened = 0;
async function fire(...each) {
  const startsAt = system.clock.now().toISOString();
  const alerts = each.map((labels) => ({
    status: 'firing',
    labels: { alertname: 'HighErrorRate', severity: 'warning', ...labels },
    startsAt,
  }));
  const ids = alerts.map(() => `INC-${++opened}`);
  await system.api('POST', '/webhook/alertmanager', { alerts });
  for (const id of ids) await eventually(async () => expect(await report(id)).toBeDefined());
  return { ids, alerts };
}

it('links the incidents of two callers under one, across namespaces', async () => {
  cluster.badRollout({ namespace: 'stock', name: 'shelf', strategy: 'Recreate' });
  expose('stock', 'shelf');
  deployCaller('stock', 'picker', 'http://shelf');
  deployCaller('sales', 'till', 'http://shelf.stock');
  const [first] = (await fire({ namespace: 'stock', deployment: 'picker' })).ids;
  const [second] = (await fire({ namespace: 'sales', deployment: 'till' })).ids;
  const fault = '/Deployment/stock/shelf/app-error';
  await eventually(async () => expect(await incident(second)).toMatchObject({ fault, parentId: first }));
  expect(await incident(first)).toMatchObject({ fault, parentId: null });
});

it('finds a Service by its name alone, if only one has it', async () => {
  cluster.outOfMemory({ namespace: 'mail', name: 'sorter' });
  for (const [namespace, name] of [
    ['mail', 'sorter'],
    ['mail', 'twin'],
    ['stock', 'twin'],
  ])
    expose(namespace, name, 'sorter');
  const [sole] = (await fire({ service: 'sorter' })).ids;
  const [twin] = (await fire({ service: 'twin' })).ids;
  expect((await incident(sole)).fault).toBe('/Deployment/mail/sorter/oom-killed');
  expect(await report(twin)).toMatchObject({ findings: [], limitations: [expect.stringContaining('exactly one')] });
});

it('holds an incident open while a cause remains that leaves every pod Ready', async () => {
  cluster.deploy({ namespace: 'maps', name: 'tiles' }, 600);
  expose('maps', 'tiles', 'tile');
  deployCaller('maps', 'atlas', 'http://tiles');
  const {
    ids: [id],
    alerts: [alert],
  } = await fire({ namespace: 'maps', deployment: 'atlas' });
  expect(await incident(id)).toMatchObject({ fault: '/Service/maps/tiles/service-selector', proposal: null });

  await system.api('POST', '/webhook/alertmanager', {
    alerts: [{ ...alert, status: 'resolved', endsAt: system.clock.now().toISOString() }],
  });
  const reaches = (expected) =>
    eventually(async () => {
      system.clock.advance(10_000);
      expect(await incident(id)).toMatchObject(expected);
    });
  await reaches({ quietSince: expect.anything() });
  system.clock.advance(20 * 60_000);
  await reaches({ signalLost: true, resolution: null });
  expose('maps', 'tiles');
  await reaches({ state: 'RESOLVED' });
});

it('shares its reads among the incidents of a storm', async () => {
  const names = Array.from({ length: 12 }, (_, index) => `worker${index}`);
  for (const name of names) cluster.deploy({ namespace: 'storm', name, replicas: 1 }, 600);
  await fire(...names.map((deployment) => ({ namespace: 'storm', deployment })));
  const lists = cluster.requests.filter(({ path }) => path.endsWith('/namespaces/storm/pods'));
  expect(lists.length).toBeLessThanOrEqual(names.length / 2);
});
