import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { DAY, HOUR, MINUTE, SECOND } from '@dod/runtime';
import { afterEach, describe, expect, it } from '@jest/globals';
import { eventually, type Shift, startShift } from '../harness/index.ts';

let shift: Shift;
afterEach(() => shift.stop());

const pod = (name: string, more = {}) => ({
  alertname: 'KubePodCrashLooping',
  severity: 'warning',
  namespace: 'shop',
  pod: name,
  ...more,
});
const cart = pod('cart-7d9f8b6c54-x2k4p');
const disk = { alertname: 'DiskFull', severity: 'critical', host: 'db-7' };
const states = async () => (await shift.incidents()).map(({ state }) => state);

describe('alerts', () => {
  it('about one workload make one incident, and repeats tell nobody', async () => {
    shift = await startShift();
    const replicas = {
      alertname: 'KubeDeploymentReplicasMismatch',
      severity: 'warning',
      namespace: 'shop',
      deployment: 'cart',
    };
    await shift.fire(cart, pod('cart-7d9f8b6c54-m9t4w'), replicas, pod('checkout-5c6b7d8f9-m9t4w'), {
      ...cart,
      cluster: 'eu',
    });
    const told = await shift.told();
    for (let repeat = 0; repeat < 3; repeat++) await shift.fire(cart, replicas);

    expect((await shift.incidents()).map(({ cluster, title, alertCount }) => [cluster, title, alertCount])).toEqual([
      ['', 'KubePodCrashLooping on shop/cart', 3],
      ['', 'KubePodCrashLooping on shop/checkout', 1],
      ['eu', 'KubePodCrashLooping on shop/cart', 1],
    ]);
    expect(await shift.told()).toEqual(told);
  });

  it('that arrive together on two copies make one incident and one page', async () => {
    shift = await startShift();
    const copies = [shift, await shift.addCopy()];
    const startsAt = shift.clock.now().toISOString();
    const posts = Array.from({ length: 200 }, (_, index) => {
      const alerts = [{ status: 'firing', labels: { ...disk, host: `db-${index % 5}` }, startsAt }];
      return copies[index % 2]!.api('POST', '/webhook/alertmanager', { alerts });
    });
    expect(new Set((await Promise.all(posts)).map(({ status }) => status))).toEqual(new Set([202]));
    await shift.idle();
    expect((await shift.incidents()).map(({ alertCount }) => alertCount)).toEqual([1, 1, 1, 1, 1]);
    expect(await shift.told('page')).toHaveLength(5);
  });

  it('with no cluster behind them reach a person', async () => {
    shift = await startShift();
    await shift.fire({ alertname: 'OrdersDropped', market: 'sg' });
    const incident = await shift.until({ state: 'DOD_NOTIFIED', plan: null, diagnosis: { findings: [] } });
    expect(incident.history.map(({ to }: any) => to)).toEqual(['NEW', 'ANALYZING', 'ANALYZING', 'DOD_NOTIFIED']);
  });

  it('page again when severity rises, though someone has acknowledged', async () => {
    shift = await startShift();
    await shift.fire(cart);
    await shift.act('ack');
    await shift.fire({ ...cart, severity: 'critical' });
    expect(await shift.told('page')).toMatchObject([{ event: 'severity_raised' }]);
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
    shift = await startShift({ config: { teams }, services: ['ingest', 'correlate'] });
    await shift.api('POST', '/webhook/alertmanager', {
      alerts: [{ status: 'firing', labels: { ...cart, env: 'dev' } }],
    });
    await eventually(async () =>
      expect(await shift.told('page')).toMatchObject([
        { team: 'shop', reason: expect.stringMatching(/rule checkout/) },
      ]),
    );
  });
});

describe('an incident that has ended', () => {
  it('reopens within 30 minutes; after that a new one opens, and the old one keeps its alerts', async () => {
    shift = await startShift();
    await shift.fire(disk);
    await shift.resolve(disk);
    await shift.jump(29 * MINUTE);
    await shift.fire(disk);
    expect(await states()).toEqual(['DOD_NOTIFIED']);

    await shift.resolve(disk);
    await shift.jump(31 * MINUTE);
    await shift.fire(disk);
    expect(await states()).toEqual(['RESOLVED', 'DOD_NOTIFIED']);
    expect((await shift.show('INC-1')).alerts).toMatchObject([{ status: 'resolved', labels: disk }]);
    expect((await shift.show('INC-2')).alerts).toMatchObject([{ status: 'firing' }]);
  });

  it('is not reopened by a late duplicate, and is by the same occurrence after 20 s', async () => {
    shift = await startShift();
    const firing = { status: 'firing', labels: disk, startsAt: shift.clock.now().toISOString() };
    await shift.send([firing]);
    await shift.send([{ ...firing, status: 'resolved', endsAt: shift.clock.now().toISOString() }]);
    await shift.send([firing]);
    expect(await states()).toEqual(['RESOLVED']);
    await shift.jump(20 * SECOND);
    await shift.send([firing]);
    expect(await states()).toEqual(['DOD_NOTIFIED']);
  });

  it("stands by a person's word while old alerts trail it, but not for ever", async () => {
    shift = await startShift();
    await shift.fire(disk);
    await shift.act('resolve');
    await shift.fire(disk);
    expect(await states()).toEqual(['RESOLVED']);
    await shift.jump(4 * HOUR);
    await shift.fire(disk);
    expect(await states()).toEqual(['RESOLVED', 'DOD_NOTIFIED']);
  });

  it("reopens for a new occurrence, though it began before a person's word", async () => {
    shift = await startShift();
    const since = (ago: number) => [
      { status: 'firing', labels: disk, startsAt: new Date(shift.clock.now().getTime() - ago) },
    ];
    await shift.send(since(5 * MINUTE));
    await shift.act('resolve');
    await shift.send(since(MINUTE));
    expect(await states()).toEqual(['DOD_NOTIFIED']);
  });

  it('is held open once it flaps, and says no more', async () => {
    shift = await startShift();
    const flap = async () => {
      await shift.resolve(disk);
      await shift.fire(disk);
    };
    await shift.fire(disk);
    for (let count = 0; count < 3; count++) await flap();
    const told = await shift.told();
    for (let count = 0; count < 3; count++) await flap();
    await shift.resolve(disk);
    expect(await shift.show()).toMatchObject({ state: 'DOD_NOTIFIED', flapping: true });
    expect(await shift.told()).toEqual(told);
    await shift.jump(30 * MINUTE);
    expect(await states()).toEqual(['RESOLVED']);
  });
});

describe('a resolve that never comes', () => {
  it('ends as an expiry after 24 hours unseen, and the incident closes a day later', async () => {
    shift = await startShift();
    await shift.fire(disk);
    await shift.fire(cart);
    await shift.jump(23 * HOUR);
    await shift.fire(cart);
    await shift.jump(HOUR + MINUTE);
    const expired = await shift.until({ state: 'RESOLVED', resolution: 'expired', alerts: [{ status: 'expired' }] });
    expect(expired.history.at(-1).reason).toMatch(/expired/);
    expect((await shift.show('INC-2')).alerts).toMatchObject([{ status: 'firing' }]);
    await shift.jump(DAY);
    await shift.until({ state: 'CLOSED' });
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
        await shift.jump(MINUTE + SECOND);
        await eventually(() => expect(asked).toBeGreaterThan(before));
      }
    };

    try {
      shift = await startShift({
        config: { alertmanagers: [{ url: `http://127.0.0.1:${(server.address() as AddressInfo).port}` }] },
      });
      await shift.fire(disk);
      await shift.fire(cart);
      await minutes(5);
      expect(await states()).not.toContain('RESOLVED');

      answer = { status: 200, alerts: (await shift.show('INC-2')).alerts };
      await minutes(4);
      await shift.until({ state: 'RESOLVED', resolution: 'recovered' });
      expect((await shift.show('INC-2')).alerts).toMatchObject([{ status: 'firing' }]);
    } finally {
      server.close();
    }
  });
});

describe('silences', () => {
  const silence = async (body: object) => {
    const { status, body: created } = await shift.api('POST', '/api/v1/silences', {
      duration: '1h',
      comment: 'Planned.',
      ...body,
    });
    expect([status, created]).toMatchObject([201, { id: expect.any(String) }]);
    return created.id;
  };

  it('keep an alert from opening an incident until they end', async () => {
    shift = await startShift();
    await silence({ matchers: ['host=~"db-.*"'] });
    const brief = { ...disk, host: 'db-8' };
    await shift.fire(disk, brief);
    await shift.resolve(brief);
    expect(await shift.incidents()).toEqual([]);
    await shift.jump(HOUR);
    await shift.until({ title: 'DiskFull on host db-7' });
    expect(await shift.told('page')).toHaveLength(1);
  });

  it('page again when they are lifted before any sweep has seen them', async () => {
    shift = await startShift();
    await shift.fire(disk);
    await shift.api('DELETE', `/api/v1/silences/${await silence({ incidentId: 'INC-1' })}`);
    expect((await shift.told('page')).map(({ event }) => event)).toEqual(['escalate', 'unsilenced']);
  });

  it('page again when they run out before any sweep has seen them', async () => {
    shift = await startShift();
    await shift.fire(disk);
    await silence({ incidentId: 'INC-1', duration: '5s' });
    await shift.jump(6000);
    await eventually(async () => expect(await shift.alerts()).toMatchObject([{ silencedBy: null }]));
    expect((await shift.told('page')).map(({ event }) => event)).toEqual(['escalate', 'unsilenced']);
  });

  it("stop an open incident's escalation, cover its later alerts, and page again when lifted", async () => {
    shift = await startShift();
    await shift.fire(disk);
    const id = await silence({ incidentId: 'INC-1' });
    await shift.fire({ ...disk, alertname: 'DiskSlow' });
    await shift.pass(50 * MINUTE);
    expect(await shift.told('page')).toHaveLength(1);
    await shift.api('DELETE', `/api/v1/silences/${id}`);
    expect((await shift.told('page')).map(({ event }) => event)).toEqual(['escalate', 'unsilenced']);
  });

  it('do not quieten an incident with an alert that they miss', async () => {
    shift = await startShift();
    await shift.fire(disk, { ...disk, alertname: 'DiskSlow' });
    await silence({ matchers: ['alertname="DiskFull"'] });
    await shift.pass(10 * MINUTE);
    expect(await states()).toEqual(['EVENT_CREATED']);
  });

  it('are refused when they would cover everything', async () => {
    shift = await startShift();
    expect(
      (await shift.api('POST', '/api/v1/silences', { matchers: ['pod=~".*"'], duration: '1h', comment: 'All.' }))
        .status,
    ).toBe(400);
  });

  it('come round each week as maintenance windows', async () => {
    const window = { name: 'backup', matchers: ['host="db-7"'], weekly: { days: ['tue'], from: '09:00', to: '11:00' } };
    shift = await startShift({ config: { maintenance_windows: [window] } });
    await shift.fire(disk);
    expect(await shift.alerts()).toMatchObject([{ silencedBy: 'window:backup', incidentId: null }]);
    await shift.jump(HOUR);
    await shift.until({ state: 'DOD_NOTIFIED' });
  });
});

describe('Watchdog', () => {
  const watchdog = { alertname: 'Watchdog', severity: 'none' };

  it('opens nothing while it beats, pages when it stops, and resolves when it is back', async () => {
    shift = await startShift();
    await shift.fire(watchdog, { alertname: 'InfoInhibitor', severity: 'none', namespace: 'shop' });
    await shift.jump(MINUTE);
    await shift.fire(watchdog);
    await shift.jump(4 * MINUTE);
    expect([await shift.incidents(), await shift.alerts()]).toEqual([[], []]);

    await shift.jump(2 * MINUTE);
    await shift.until({ title: 'WatchdogMissing', severity: 'critical' });
    expect(await shift.told('page')).toHaveLength(1);
    await shift.jump(2 * DAY);
    await shift.until({ state: 'EVENT_CREATED' });
    await shift.jump(2 * MINUTE);
    expect(await shift.alerts()).toMatchObject([{ status: 'firing' }]);
    await shift.fire(watchdog);
    expect(await states()).toEqual(['RESOLVED']);
  });

  it('pages at once when it resolves, unless it only changed its labels', async () => {
    shift = await startShift();
    const relabelled = { ...watchdog, prometheus: 'monitoring/k8s' };
    await shift.fire(watchdog, relabelled);
    await shift.resolve(watchdog);
    expect(await shift.incidents()).toEqual([]);
    await shift.resolve(relabelled);
    expect(await shift.told('page')).toHaveLength(1);
  });
});

describe('alerts that fired long before installation', () => {
  it('make one summary and no page, and leave it when they fire anew', async () => {
    shift = await startShift();
    const old = (host: number) => ({
      status: 'firing',
      labels: { ...disk, host: `db-${host}` },
      startsAt: new Date(Date.now() - 3 * DAY).toISOString(),
    });
    await shift.send(Array.from({ length: 40 }, (_, host) => old(host)));
    await shift.send([old(40)]);
    await shift.pass(2 * HOUR);
    expect(await shift.incidents()).toMatchObject([{ summary: true, alertCount: 41, state: 'DOD_NOTIFIED' }]);
    expect((await shift.told()).map(({ kind }) => kind)).toEqual(['card']);

    await shift.send([{ ...old(7), status: 'resolved', endsAt: shift.clock.now().toISOString() }]);
    await shift.fire(disk);
    expect(await shift.told('page')).toMatchObject([{ incidentId: 'INC-2' }]);
  });
});
