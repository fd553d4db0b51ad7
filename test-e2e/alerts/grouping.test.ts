import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { DAY, HOUR, MINUTE, SECOND } from '@dod/runtime';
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
const states = async () => (await system.incidents()).map(({ state }) => state);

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
    const told = await system.told();
    for (let repeat = 0; repeat < 3; repeat++) await system.fire(cart, replicas);

    expect((await system.incidents()).map(({ cluster, title, alertCount }) => [cluster, title, alertCount])).toEqual([
      ['', 'KubePodCrashLooping on shop/cart', 3],
      ['', 'KubePodCrashLooping on shop/checkout', 1],
      ['eu', 'KubePodCrashLooping on shop/cart', 1],
    ]);
    expect(await system.told()).toEqual(told);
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
    await system.idle();
    expect((await system.incidents()).map(({ alertCount }) => alertCount)).toEqual([1, 1, 1, 1, 1]);
    expect(await system.told('page')).toHaveLength(5);
  });

  it('with no cluster behind them reach a person', async () => {
    system = await startOnCallSystem();
    await system.fire({ alertname: 'OrdersDropped', market: 'sg' });
    const incident = await system.until({ state: 'DOD_NOTIFIED', plan: null, diagnosis: { findings: [] } });
    expect(incident.history.map(({ to }: any) => to)).toEqual(['NEW', 'ANALYZING', 'ANALYZING', 'DOD_NOTIFIED']);
  });

  it('page again when severity rises, though someone has acknowledged', async () => {
    system = await startOnCallSystem();
    await system.fire(cart);
    await system.act('ack');
    await system.fire({ ...cart, severity: 'critical' });
    expect(await system.told('page')).toMatchObject([{ event: 'severity_raised' }]);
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
      expect(await system.told('page')).toMatchObject([
        { team: 'shop', reason: expect.stringMatching(/rule checkout/) },
      ]),
    );
  });
});

describe('an incident that has ended', () => {
  it('reopens within 30 minutes; after that a new one opens, and the old one keeps its alerts', async () => {
    system = await startOnCallSystem();
    await system.fire(disk);
    await system.resolve(disk);
    await system.jump(29 * MINUTE);
    await system.fire(disk);
    expect(await states()).toEqual(['DOD_NOTIFIED']);

    await system.resolve(disk);
    await system.jump(31 * MINUTE);
    await system.fire(disk);
    expect(await states()).toEqual(['RESOLVED', 'DOD_NOTIFIED']);
    expect((await system.show('INC-1')).alerts).toMatchObject([{ status: 'resolved', labels: disk }]);
    expect((await system.show('INC-2')).alerts).toMatchObject([{ status: 'firing' }]);
  });

  it('is not reopened by a late duplicate, and is by the same occurrence after 20 s', async () => {
    system = await startOnCallSystem();
    const firing = { status: 'firing', labels: disk, startsAt: system.clock.now().toISOString() };
    await system.send([firing]);
    await system.send([{ ...firing, status: 'resolved', endsAt: system.clock.now().toISOString() }]);
    await system.send([firing]);
    expect(await states()).toEqual(['RESOLVED']);
    await system.jump(20 * SECOND);
    await system.send([firing]);
    expect(await states()).toEqual(['DOD_NOTIFIED']);
  });

  it("stands by a person's word while old alerts trail it, but not for ever", async () => {
    system = await startOnCallSystem();
    await system.fire(disk);
    await system.act('resolve');
    await system.fire(disk);
    expect(await states()).toEqual(['RESOLVED']);
    await system.jump(4 * HOUR);
    await system.fire(disk);
    expect(await states()).toEqual(['RESOLVED', 'DOD_NOTIFIED']);
  });

  it("reopens for a new occurrence, though it began before a person's word", async () => {
    system = await startOnCallSystem();
    const since = (ago: number) => [
      { status: 'firing', labels: disk, startsAt: new Date(system.clock.now().getTime() - ago) },
    ];
    await system.send(since(5 * MINUTE));
    await system.act('resolve');
    await system.send(since(MINUTE));
    expect(await states()).toEqual(['DOD_NOTIFIED']);
  });

  it('is held open once it flaps, and says no more', async () => {
    system = await startOnCallSystem();
    const flap = async () => {
      await system.resolve(disk);
      await system.fire(disk);
    };
    await system.fire(disk);
    for (let count = 0; count < 3; count++) await flap();
    const told = await system.told();
    for (let count = 0; count < 3; count++) await flap();
    await system.resolve(disk);
    expect(await system.show()).toMatchObject({ state: 'DOD_NOTIFIED', flapping: true });
    expect(await system.told()).toEqual(told);
    await system.jump(30 * MINUTE);
    expect(await states()).toEqual(['RESOLVED']);
  });
});

describe('a resolve that never comes', () => {
  it('ends as an expiry after 24 hours unseen, and the incident closes a day later', async () => {
    system = await startOnCallSystem();
    await system.fire(disk);
    await system.fire(cart);
    await system.jump(23 * HOUR);
    await system.fire(cart);
    await system.jump(HOUR + MINUTE);
    const expired = await system.until({ state: 'RESOLVED', resolution: 'expired', alerts: [{ status: 'expired' }] });
    expect(expired.history.at(-1).reason).toMatch(/expired/);
    expect((await system.show('INC-2')).alerts).toMatchObject([{ status: 'firing' }]);
    await system.jump(DAY);
    await system.until({ state: 'CLOSED' });
  });

  it('is made up for by asking Alertmanager, unless Alertmanager is away', async () => {
    let answer: { status: number; alerts?: object[] } = { status: 503 };
    let asked = 0;
    const server = createServer((_request, response) => {
      asked++;
      response.writeHead(answer.status).end(JSON.stringify(answer.alerts));
    }).listen(0, '127.0.0.1');
    await once(server, 'listening');
    const minutes = async (count: number) => {
      for (let minute = 0; minute < count; minute++) {
        const before = asked;
        await system.jump(MINUTE + SECOND);
        await eventually(() => expect(asked).toBeGreaterThan(before));
      }
    };

    try {
      system = await startOnCallSystem({
        config: { alertmanagers: [{ url: `http://127.0.0.1:${(server.address() as AddressInfo).port}` }] },
      });
      await system.fire(disk);
      await system.fire(cart);
      await minutes(5);
      expect(await states()).not.toContain('RESOLVED');

      answer = { status: 200, alerts: (await system.show('INC-2')).alerts };
      await minutes(4);
      await system.until({ state: 'RESOLVED', resolution: 'recovered' });
      expect((await system.show('INC-2')).alerts).toMatchObject([{ status: 'firing' }]);
    } finally {
      server.close();
    }
  });
});

describe('silences', () => {
  const silence = async (body: object) => {
    const { status, body: created } = await system.api('POST', '/api/v1/silences', {
      duration: '1h',
      comment: 'Planned.',
      ...body,
    });
    expect([status, created]).toMatchObject([201, { id: expect.any(String) }]);
    return created.id;
  };

  it('keep an alert from opening an incident until they end', async () => {
    system = await startOnCallSystem();
    await silence({ matchers: ['host=~"db-.*"'] });
    const brief = { ...disk, host: 'db-8' };
    await system.fire(disk, brief);
    await system.resolve(brief);
    expect(await system.incidents()).toEqual([]);
    await system.jump(HOUR);
    await system.until({ title: 'DiskFull on host db-7' });
    expect(await system.told('page')).toHaveLength(1);
  });

  it('page again when they are lifted before any sweep has seen them', async () => {
    system = await startOnCallSystem();
    await system.fire(disk);
    await system.api('DELETE', `/api/v1/silences/${await silence({ incidentId: 'INC-1' })}`);
    expect((await system.told('page')).map(({ event }) => event)).toEqual(['escalate', 'unsilenced']);
  });

  it('page again when they run out before any sweep has seen them', async () => {
    system = await startOnCallSystem();
    await system.fire(disk);
    await silence({ incidentId: 'INC-1', duration: '5s' });
    await system.jump(6000);
    await eventually(async () => expect(await system.alerts()).toMatchObject([{ silencedBy: null }]));
    expect((await system.told('page')).map(({ event }) => event)).toEqual(['escalate', 'unsilenced']);
  });

  it("stop an open incident's escalation, cover its later alerts, and page again when lifted", async () => {
    system = await startOnCallSystem();
    await system.fire(disk);
    const id = await silence({ incidentId: 'INC-1' });
    await system.fire({ ...disk, alertname: 'DiskSlow' });
    await system.pass(50 * MINUTE);
    expect(await system.told('page')).toHaveLength(1);
    await system.api('DELETE', `/api/v1/silences/${id}`);
    expect((await system.told('page')).map(({ event }) => event)).toEqual(['escalate', 'unsilenced']);
  });

  it('do not quieten an incident with an alert that they miss', async () => {
    system = await startOnCallSystem();
    await system.fire(disk, { ...disk, alertname: 'DiskSlow' });
    await silence({ matchers: ['alertname="DiskFull"'] });
    await system.pass(10 * MINUTE);
    expect(await states()).toEqual(['EVENT_CREATED']);
  });

  it('are refused when they would cover everything', async () => {
    system = await startOnCallSystem();
    expect(
      (await system.api('POST', '/api/v1/silences', { matchers: ['pod=~".*"'], duration: '1h', comment: 'All.' }))
        .status,
    ).toBe(400);
  });

  it('come round each week as maintenance windows', async () => {
    const window = { name: 'backup', matchers: ['host="db-7"'], weekly: { days: ['tue'], from: '09:00', to: '11:00' } };
    system = await startOnCallSystem({ config: { maintenance_windows: [window] } });
    await system.fire(disk);
    expect(await system.alerts()).toMatchObject([{ silencedBy: 'window:backup', incidentId: null }]);
    await system.jump(HOUR);
    await system.until({ state: 'DOD_NOTIFIED' });
  });
});

describe('Watchdog', () => {
  const watchdog = { alertname: 'Watchdog', severity: 'none' };

  it('opens nothing while it beats, pages when it stops, and resolves when it is back', async () => {
    system = await startOnCallSystem();
    await system.fire(watchdog, { alertname: 'InfoInhibitor', severity: 'none', namespace: 'shop' });
    await system.jump(MINUTE);
    await system.fire(watchdog);
    await system.jump(4 * MINUTE);
    expect([await system.incidents(), await system.alerts()]).toEqual([[], []]);

    await system.jump(2 * MINUTE);
    await system.until({ title: 'WatchdogMissing', severity: 'critical' });
    expect(await system.told('page')).toHaveLength(1);
    await system.jump(2 * DAY);
    await system.until({ state: 'EVENT_CREATED' });
    await system.jump(2 * MINUTE);
    expect(await system.alerts()).toMatchObject([{ status: 'firing' }]);
    await system.fire(watchdog);
    expect(await states()).toEqual(['RESOLVED']);
  });

  it('pages at once when it resolves, unless it only changed its labels', async () => {
    system = await startOnCallSystem();
    const relabelled = { ...watchdog, prometheus: 'monitoring/k8s' };
    await system.fire(watchdog, relabelled);
    await system.resolve(watchdog);
    expect(await system.incidents()).toEqual([]);
    await system.resolve(relabelled);
    expect(await system.told('page')).toHaveLength(1);
  });
});

describe('alerts that fired long before installation', () => {
  it('make one summary and no page, and leave it when they fire anew', async () => {
    system = await startOnCallSystem();
    const old = (host: number) => ({
      status: 'firing',
      labels: { ...disk, host: `db-${host}` },
      startsAt: new Date(Date.now() - 3 * DAY).toISOString(),
    });
    await system.send(Array.from({ length: 40 }, (_, host) => old(host)));
    await system.send([old(40)]);
    await system.pass(2 * HOUR);
    expect(await system.incidents()).toMatchObject([{ summary: true, alertCount: 41, state: 'DOD_NOTIFIED' }]);
    expect((await system.told()).map(({ kind }) => kind)).toEqual(['card']);

    await system.send([{ ...old(7), status: 'resolved', endsAt: system.clock.now().toISOString() }]);
    await system.fire(disk);
    expect(await system.told('page')).toMatchObject([{ incidentId: 'INC-2' }]);
  });
});
