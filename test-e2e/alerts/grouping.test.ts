import { DAY_MS } from '@dod/runtime';
import { afterEach, describe, expect, it } from '@jest/globals';
import { eventually, type OnCallSystem, startOnCallSystem } from '../harness/index.ts';

let system: OnCallSystem;
afterEach(() => system.stop());

const pod = (name: string, more = {}) => ({
  alertname: 'KubePodCrashLooping',
  severity: 'warning',
  namespace: 'shop',
  pod: name,
  ...more,
});
const cart = pod('cart-7d9f8b6c54-x2k4p');
const disk = { alertname: 'DiskFull', severity: 'critical', host: 'db-7' };

describe('alerts', () => {
  it('about one workload make one incident, and repeats tell nobody', async () => {
    system = await startOnCallSystem();
    const replicas = {
      alertname: 'KubeDeploymentReplicasMismatch',
      severity: 'warning',
      namespace: 'shop',
      deployment: 'cart',
    };
    await system.fire(cart, pod('cart-7d9f8b6c54-m9t4w'), replicas, pod('checkout-5c6b7d8f9-m9t4w'), {
      ...cart,
      cluster: 'eu',
    });
    const told = await system.notifications();
    for (let repeat = 0; repeat < 3; repeat++) await system.fire(cart, replicas);

    expect((await system.incidents()).map(({ cluster, title, alertCount }) => [cluster, title, alertCount])).toEqual([
      ['', 'KubePodCrashLooping on shop/cart', 3],
      ['', 'KubePodCrashLooping on shop/checkout', 1],
      ['eu', 'KubePodCrashLooping on shop/cart', 1],
    ]);
    expect(await system.notifications()).toEqual(told);
  });

  it("that name only a namespace join the incident that has paged for it, and no other namespace's", async () => {
    system = await startOnCallSystem();
    const orders = { alertname: 'OrdersLow', severity: 'critical', namespace: 'shop' };
    await system.fire({ ...cart, severity: 'critical' });
    await system.fire(orders, { ...orders, namespace: 'books' });
    await system.fire(orders);

    expect((await system.incidents()).map(({ title, alertCount }) => [title, alertCount])).toEqual([
      ['KubePodCrashLooping on shop/cart', 2],
      ['OrdersLow on books', 1],
    ]);
  });

  it('that arrive together on two copies make one incident and one page', async () => {
    system = await startOnCallSystem();
    const copies = [system, await system.addCopy()];
    const startsAt = system.clock.now().toISOString();
    const posts = Array.from({ length: 200 }, (_, index) => {
      const alerts = [{ status: 'firing', labels: { ...disk, host: `db-${index % 5}` }, startsAt }];
      return copies[index % 2]!.api('POST', '/webhook/alertmanager', { alerts });
    });
    expect(new Set((await Promise.all(posts)).map(({ status }) => status))).toEqual(new Set([202]));
    await system.waitUntilIdle();
    expect((await system.incidents()).map(({ alertCount }) => alertCount)).toEqual([1, 1, 1, 1, 1]);
    expect(await system.notifications('page')).toHaveLength(5);
  });

  it('with no cluster behind them reach a person', async () => {
    system = await startOnCallSystem();
    await system.fire({ alertname: 'OrdersDropped', market: 'sg' });
    const incident = await system.waitForIncident({ state: 'DOD_NOTIFIED', plan: null, diagnosis: { findings: [] } });
    expect(incident.history.map(({ to }: any) => to)).toEqual(['NEW', 'ANALYZING', 'ANALYZING', 'DOD_NOTIFIED']);
  });

  it('page again when severity rises, though someone has acknowledged', async () => {
    system = await startOnCallSystem();
    await system.fire(cart);
    await system.actOnIncident('ack');
    await system.fire({ ...cart, severity: 'critical' });
    expect(await system.notifications('page')).toMatchObject([{ event: 'severity_raised' }]);
  });

  it('page from correlate alone when a force-escalate rule matches', async () => {
    const rule = {
      name: 'checkout',
      conditions: [
        { field: 'workload', value: 'cart' },
        { field: 'env', value: 'prod' },
      ],
    };
    const teams = [{ name: 'shop', namespaces: ['shop'], force_escalate_rules: [rule] }];
    system = await startOnCallSystem({ config: { teams }, services: ['ingest', 'correlate'] });
    await system.api('POST', '/webhook/alertmanager', {
      alerts: [{ status: 'firing', labels: { ...cart, env: 'dev' } }],
    });
    await eventually(async () =>
      expect(await system.notifications('page')).toMatchObject([
        { team: 'shop', reason: expect.stringMatching(/rule checkout/) },
      ]),
    );
  });
});

describe('alerts that fired long before installation', () => {
  it('make one summary, which pages if one is critical, and leave it when they fire anew', async () => {
    system = await startOnCallSystem();
    const old = (host: number) => ({
      status: 'firing',
      labels: { ...disk, host: `db-${host}` },
      startsAt: new Date(Date.now() - 3 * DAY_MS).toISOString(),
    });
    await system.send(Array.from({ length: 40 }, (_, host) => old(host)));
    await system.send([old(40)]);
    expect(await system.incidents()).toMatchObject([{ summary: true, alertCount: 41, state: 'DOD_NOTIFIED' }]);
    expect((await system.notifications()).map(({ kind }) => kind)).toEqual(['page']);

    await system.send([{ ...old(7), status: 'resolved', endsAt: system.clock.now().toISOString() }]);
    await system.fire(disk);
    expect(await system.notifications('page')).toMatchObject([{ incidentId: 'INC-1' }, { incidentId: 'INC-2' }]);
  });
});
