import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '@dod/runtime';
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

describe('an incident that has ended', () => {
  it('reopens within 30 minutes; after that a new one opens, and the old one keeps its alerts', async () => {
    system = await startOnCallSystem();
    await system.fire(disk);
    await system.resolve(disk);
    await system.jumpClock(29 * MINUTE_MS);
    await system.fire(disk);
    expect(await states()).toEqual(['DOD_NOTIFIED']);

    await system.resolve(disk);
    await system.jumpClock(31 * MINUTE_MS);
    await system.fire(disk);
    expect(await states()).toEqual(['RESOLVED', 'DOD_NOTIFIED']);
    expect((await system.getIncident('INC-1')).alerts).toMatchObject([{ status: 'resolved', labels: disk }]);
    expect((await system.getIncident('INC-2')).alerts).toMatchObject([{ status: 'firing' }]);
  });

  it('is not reopened by a late duplicate, and is by the same occurrence after 20 s', async () => {
    system = await startOnCallSystem();
    const firing = { status: 'firing', labels: disk, startsAt: system.clock.now().toISOString() };
    await system.send([firing]);
    await system.send([{ ...firing, status: 'resolved', endsAt: system.clock.now().toISOString() }]);
    await system.send([firing]);
    expect(await states()).toEqual(['RESOLVED']);
    await system.jumpClock(20 * SECOND_MS);
    await system.send([firing]);
    expect(await states()).toEqual(['DOD_NOTIFIED']);
  });

  it("stands by a person's word while old alerts trail it, but not for ever", async () => {
    system = await startOnCallSystem();
    await system.fire(disk);
    await system.actOnIncident('resolve');
    await system.fire(disk);
    expect(await states()).toEqual(['RESOLVED']);
    await system.jumpClock(4 * HOUR_MS);
    await system.fire(disk);
    expect(await states()).toEqual(['RESOLVED', 'DOD_NOTIFIED']);
  });

  it("reopens for a new occurrence, though it began before a person's word", async () => {
    system = await startOnCallSystem();
    const since = (ago: number) => [
      { status: 'firing', labels: disk, startsAt: new Date(system.clock.now().getTime() - ago) },
    ];
    await system.send(since(5 * MINUTE_MS));
    await system.actOnIncident('resolve');
    await system.send(since(MINUTE_MS));
    expect(await states()).toEqual(['DOD_NOTIFIED']);
  });

  it('is held open once it flaps, and sends no more notifications', async () => {
    system = await startOnCallSystem();
    const flap = async () => {
      await system.resolve(disk);
      await system.fire(disk);
    };
    await system.fire(disk);
    for (let count = 0; count < 3; count++) await flap();
    const told = await system.notifications();
    for (let count = 0; count < 3; count++) await flap();
    await system.resolve(disk);
    expect(await system.getIncident()).toMatchObject({ state: 'DOD_NOTIFIED', flapping: true });
    expect(await system.notifications()).toEqual(told);
    await system.jumpClock(30 * MINUTE_MS);
    expect(await states()).toEqual(['RESOLVED']);
  });
});

describe('a resolve that never comes', () => {
  it('ends as an expiry after 24 hours unseen, and the incident closes a day later', async () => {
    system = await startOnCallSystem();
    await system.fire(disk);
    await system.fire(cart);
    await system.jumpClock(23 * HOUR_MS);
    await system.fire(cart);
    await system.jumpClock(HOUR_MS + MINUTE_MS);
    const expired = await system.waitForIncident({
      state: 'RESOLVED',
      resolution: 'expired',
      alerts: [{ status: 'expired' }],
    });
    expect(expired.history.at(-1).reason).toMatch(/expired/);
    expect((await system.getIncident('INC-2')).alerts).toMatchObject([{ status: 'firing' }]);
    await system.jumpClock(DAY_MS);
    await system.waitForIncident({ state: 'CLOSED' });
  });

  it('is detected by polling Alertmanager, unless Alertmanager is down', async () => {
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
        await system.jumpClock(MINUTE_MS + SECOND_MS);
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

      answer = { status: 200, alerts: (await system.getIncident('INC-2')).alerts };
      await minutes(4);
      await system.waitForIncident({ state: 'RESOLVED', resolution: 'recovered' });
      expect((await system.getIncident('INC-2')).alerts).toMatchObject([{ status: 'firing' }]);
    } finally {
      server.close();
    }
  });
});
