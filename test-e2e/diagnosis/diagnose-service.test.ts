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
    system = await startSystem({
      services: ['ingest', 'correlate', 'diagnose'],
      kubeconfig: cluster.kubeconfig,
      config: { workload_mappings: [{ matchers: ['alertname="RefundsLow"'], workload: 'refunds', namespace: 'bank' }] },
    });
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

  it('diagnoses the workload that an alert is mapped to', async () => {
    cluster.badRollout({ namespace: 'bank', name: 'refunds' });
    cluster.outOfMemory({ namespace: 'bank', name: 'statements' });
    const { incident, report } = await diagnosed({ alertname: 'RefundsLow' });
    expect(incident).toMatchObject({ fault: '/Deployment/bank/refunds/app-error' });
    expect(report.findings).toHaveLength(1);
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

describe('an alert with only a namespace', () => {
  it('is diagnosed on that namespace, and linked to the open incident with the same fault', async () => {
    cluster.badRollout({ namespace: 'tickets', name: 'booking' });
    const system = await startSystem({
      services: ['ingest', 'correlate', 'diagnose', 'safety-audit', 'executor'],
      kubeconfig: cluster.kubeconfig,
    });
    async function opens(id: string, labels: object, expected: Record<string, unknown>) {
      const alert = { status: 'firing', labels: { severity: 'warning', namespace: 'tickets', ...labels } };
      const startsAt = system.clock.now().toISOString();
      await system.api('POST', '/webhook/alertmanager', { alerts: [{ ...alert, startsAt }] });
      await eventually(async () =>
        expect(await system.store.query((db) => findIncident(db, id))).toMatchObject(expected),
      );
    }
    const fault = '/Deployment/tickets/booking/app-error';
    try {
      await opens('INC-1', { alertname: 'ReplicasShort', deployment: 'booking' }, { fault, pending: null });
      await opens('INC-2', { alertname: 'SalesLow' }, { fault, parentId: 'INC-1' });
    } finally {
      await system.stop();
    }
  });
});
