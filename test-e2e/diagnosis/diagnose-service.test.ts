import { findIncident, findLatestDiagnosis, observations } from '@dod/store';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { eventually, type System, startSystem } from '../harness/index.ts';
import { type Kubernetes, startKubernetes } from '../stand-ins/kubernetes.ts';

let cluster: Kubernetes;
beforeAll(async () => {
  cluster = await startKubernetes();
  const container = { env: [{ name: 'DB_PASSWORD', value: 'hunter2' }] };
  cluster.badRollout({
    namespace: 'shop',
    name: 'cart',
    container,
    logLine: 'panic: postgres://app:hunter2@db is gone',
  });
  cluster.deploy({ namespace: 'shop', name: 'web' }, 600);
});
afterAll(() => cluster.stop());

describe('the diagnose service', () => {
  let system: System;
  beforeAll(async () => {
    system = await startSystem({ services: ['ingest', 'correlate', 'diagnose'], kubeconfig: cluster.kubeconfig });
  });
  afterAll(() => system.stop());

  let opened = 0;
  async function diagnosed(labels) {
    const id = `INC-${++opened}`;
    const alert = {
      status: 'firing',
      labels: { severity: 'warning', ...labels },
      startsAt: system.clock.now().toISOString(),
    };
    await system.api('POST', '/webhook/alertmanager', { alerts: [alert] });
    await eventually(async () => expect(await system.store.query((db) => findLatestDiagnosis(db, id))).toBeDefined());
    return system.store.query(async (db) => ({
      alert,
      incident: await findIncident(db, id),
      report: await findLatestDiagnosis(db, id),
    }));
  }

  it("proposes the fix for the alert's own workload, and stores what it quotes", async () => {
    const { incident, report } = await diagnosed({ alertname: 'ReplicasShort', namespace: 'shop', deployment: 'cart' });
    expect(incident).toMatchObject({
      fault: '/Deployment/shop/cart/app-error',
      pending: 'decision',
      proposal: { kind: 'fix', actions: [{ type: 'rollback', toRevision: 1 }] },
    });
    const stored = await system.store.query((db) => db.select().from(observations));
    expect(report.findings[0].evidence).not.toEqual([]);
    for (const { source, quote } of report.findings[0].evidence)
      expect(stored.find((row) => row.source === source).text).toContain(quote);
    expect(JSON.stringify(stored)).not.toContain('hunter2');
  });

  it('shows a broken neighbour as context, never as the cause', async () => {
    const { incident, report } = await diagnosed({ alertname: 'Slow', namespace: 'shop', deployment: 'web' });
    expect(incident).toMatchObject({ fault: null, proposal: null });
    expect(report).toMatchObject({
      findings: [],
      context: { rollouts: [{ resource: { name: 'cart' }, revision: 2 }], relatedAlerts: [{ name: 'ReplicasShort' }] },
    });
  });

  it.each([
    [{ alertname: 'OrdersLow' }, 'names no Kubernetes workload'],
    [{ alertname: 'Slow', cluster: 'eu-1', namespace: 'shop', deployment: 'cart' }, 'Add it to `clusters`'],
  ])('reads no cluster for %j', async (labels, why) => {
    const before = cluster.requests.length;
    const { report } = await diagnosed(labels);
    expect(report).toMatchObject({ status: 'partial', findings: [], limitations: [expect.stringContaining(why)] });
    expect(cluster.requests).toHaveLength(before);
  });

  it('believes a resolve only once the cluster shows that the fault is gone', async () => {
    cluster.outOfMemory({ namespace: 'billing', name: 'ledger' });
    const { incident, alert } = await diagnosed({
      alertname: 'ReplicasShort',
      namespace: 'billing',
      deployment: 'ledger',
    });
    const resolved = { ...alert, status: 'resolved', endsAt: system.clock.now().toISOString() };
    await system.api('POST', '/webhook/alertmanager', { alerts: [resolved] });
    const reaches = (expected) =>
      eventually(async () => {
        system.clock.advance(10_000);
        expect(await system.store.query((db) => findIncident(db, incident.id))).toMatchObject(expected);
      });
    await reaches({ quietSince: expect.anything() });
    system.clock.advance(20 * 60_000);
    await reaches({ signalLost: true, resolution: null });
    cluster.deploy({ namespace: 'billing', name: 'ledger', memory: '256Mi' });
    await reaches({ state: 'RESOLVED' });
  });
});
