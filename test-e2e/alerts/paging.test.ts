import { HOUR_MS, MINUTE_MS } from '@dod/runtime';
import { alerts } from '@dod/store';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { eq } from 'drizzle-orm';
import { eventually, type OnCallSystem, startOnCallSystem } from '../harness/index.ts';

let system: OnCallSystem;
beforeAll(async () => {
  system = await startOnCallSystem();
});
afterAll(() => system.stop());

const findIncidents = async (word: string) => (await system.incidents()).filter(({ title }) => title.includes(word));
const findIncident = async (word: string) => (await findIncidents(word))[0]!;
const listPages = async (id: string) =>
  (await system.notifications('page')).filter(({ incidentId }) => incidentId === id).map(({ event }) => event);

describe('an incident', () => {
  it('pages its owner for a different critical alert, and not for more of the same', async () => {
    const disk = { alertname: 'DiskFull', severity: 'critical', host: 'acked' };
    await system.fire(disk);
    const { id } = await findIncident('acked');
    await system.actOnIncident('ack', {}, await system.token('ana@example.com', 'operator'), id);
    await system.fire({ ...disk, mountpoint: '/data' }, { ...disk, alertname: 'DiskSlow', severity: 'warning' });
    expect(await listPages(id)).toEqual(['escalate']);
    await system.fire({ ...disk, alertname: 'HostDown' });
    expect(await findIncident('acked')).toMatchObject({ title: 'HostDown on host acked', assignee: 'ana@example.com' });
    await system.actOnIncident('snooze', { duration: '1h' }, undefined, id);
    await system.fire({ ...disk, alertname: 'RaidDegraded' });
    expect(await listPages(id)).toEqual(['escalate', 'alert_joined', 'alert_joined']);
    await system.actOnIncident('resolve', {}, undefined, id);
  });

  it('takes its title and severity from what fires now, and keeps an acknowledgement through a flap', async () => {
    const slow = { alertname: 'Slow', severity: 'warning', host: 'flaps' };
    const down = { alertname: 'Down', severity: 'critical', host: 'flaps' };
    await system.fire(slow);
    await system.fire(down);
    const { id, title } = await findIncident('flaps');
    expect(title).toBe('Down on host flaps');
    expect((await system.api('GET', '/api/v1/incidents?q=down+on+host+flaps')).body.total).toBe(1);
    await system.actOnIncident('ack', {}, undefined, id);
    await system.resolve(down);
    expect(await findIncident('flaps')).toMatchObject({ title: 'Slow on host flaps', severity: 'warning' });
    await system.jumpClock(MINUTE_MS);
    await system.fire(down);
    expect(await findIncident('flaps')).toMatchObject({ title, severity: 'critical', ackedBy: 'admin' });
    expect(await listPages(id)).toHaveLength(1);
    await system.resolve(slow, down);
  });

  it('stops repeating its page once the only critical alert is silenced, until the silence ends', async () => {
    const down = { alertname: 'Down', severity: 'critical', host: 'muted' };
    await system.fire({ ...down, alertname: 'Slow', severity: 'warning' }, down);
    const { id } = await findIncident('Down on host muted');
    const silence = await system.api('POST', '/api/v1/silences', {
      matchers: ['alertname=Down, host=muted'],
      duration: '2h',
    });
    await system.jumpClock(6 * MINUTE_MS);
    expect(await listPages(id)).toHaveLength(1);
    await system.api('DELETE', `/api/v1/silences/${silence.body.id}`);
    expect(await listPages(id)).toHaveLength(2);
  });

  it('holds the alerts of one environment', async () => {
    const cart = { alertname: 'Errors', namespace: 'shop', deployment: 'cart' };
    await system.fire(
      { ...cart, env: 'staging' },
      { ...cart, env: 'prod' },
      { ...cart, environment: 'Production' },
      cart,
      { ...cart, deployment_environment_name: 'stg' },
      { ...cart, Environment: 'Staging' },
    );
    expect((await findIncidents('shop/cart')).map(({ title, alertCount }) => [title, alertCount])).toEqual([
      ['Errors on shop/cart in staging', 3],
      ['Errors on shop/cart', 3],
    ]);
  });

  it('is opened by a real alert that is named Watchdog', async () => {
    const bite = { alertname: 'Watchdog', severity: 'critical', host: 'board' };
    await system.fire(bite, { alertname: 'Watchdog', severity: 'none' });
    expect(await findIncidents('Watchdog')).toMatchObject([{ title: 'Watchdog on host board', severity: 'critical' }]);
    await system.resolve(bite);
    expect(await findIncidents('Watchdog')).toMatchObject([{ state: 'RESOLVED' }]);
    for (const labels of [{ service: 'timer' }, { 级别: '严重' }])
      await system.api('POST', '/webhook/generic', { title: 'Watchdog', labels });
    await system.waitUntilIdle();
    expect(await findIncidents('Watchdog')).toHaveLength(3);
  });
});

describe('generic alerts', () => {
  async function send(...bodies: (object | string)[]) {
    for (const body of bodies) {
      expect((await system.api('POST', '/webhook/generic', body)).status).toBe(202);
      await system.waitUntilIdle();
    }
  }
  const findAlerts = async (name: RegExp) =>
    (await system.alerts()).filter((alert) => name.test(alert.name)).sort((a, b) => a.id - b.id);
  const listStatuses = async (name: RegExp) => (await findAlerts(name)).map(({ status }) => status);
  const status = 'resolved';

  it('keep every digit of a long id', async () => {
    await send('[{"title":"Long","id":1790000000000000001},{"title":"Long","id":1790000000000000002}]');
    await send({ title: 'Long', id: '1790000000000000002', status });
    expect(await listStatuses(/Long/)).toEqual(['firing', 'resolved']);
  });

  it('of two senders that use one id stay apart', async () => {
    const [backup, queue] = [
      { id: 1, title: 'Two: backup failed' },
      { id: 1, title: 'Two: queue is stuck' },
    ];
    await send(backup, queue, { ...queue, status }, { ...queue, status });
    expect(await listStatuses(/Two/)).toEqual(['firing', 'resolved']);
    const disk = { id: 2, title: 'Same' };
    await send(
      { ...disk, host: 'a' },
      { ...disk, host: 'b' },
      { ...disk, host: 'a', status },
      { ...disk, host: 'c', status },
    );
    expect(await listStatuses(/Same/)).toEqual(['resolved', 'firing', 'resolved']);
  });

  it('are not ended by the resolve of another sender whose alert was never seen', async () => {
    await send({ id: 4, title: 'Export failed' }, { id: 4, title: 'Printer jam cleared', status });
    expect(await listStatuses(/Export/)).toEqual(['firing']);
    await send({ id: 4, status });
    expect(await listStatuses(/Export/)).toEqual(['resolved']);
  });

  it('with a short id are not replaced by one whose dedup_key is the same', async () => {
    const keyed = { dedup_key: '5', title: 'Keyed: fan' };
    await send({ id: 5, title: 'Keyed: pump' }, keyed, { ...keyed, title: 'Other words', status });
    expect(await listStatuses(/Keyed/)).toEqual(['firing', 'resolved']);
  });

  it.each(['id', 'dedup_key'])('that are alike stay apart by ?source=, with a short %s', async (field) => {
    const alert = { [field]: `${field}-6`, title: `Twin ${field}` };
    for (const [source, body] of [
      ['a', alert],
      ['b', alert],
      ['b', { ...alert, status }],
    ] as const) {
      await system.api('POST', `/webhook/generic?source=${source}`, body);
      await system.waitUntilIdle();
    }
    expect(await listStatuses(new RegExp(alert.title))).toEqual(['firing', 'resolved']);
  });

  it('keep every text that describes them', async () => {
    await send({ description: 'Wordy', message: 'On /var', text: 'Wordy' });
    expect(await findAlerts(/Wordy/)).toMatchObject([
      { name: 'Wordy', annotations: { description: 'Wordy\nOn /var' } },
    ]);
  });

  it('follow one id through a new reading, and a resolve in other words', async () => {
    const recovered = { id: 3, title: 'Memory is fine', status };
    await send(recovered, { id: 3, title: 'Memory at 91%', host: 'c' }, { id: 3, title: 'Memory at 95%', host: 'c' });
    expect(await listStatuses(/Memory at/)).toEqual(['firing']);
    await send(recovered);
    expect(await listStatuses(/Memory at/)).toEqual(['resolved']);
  });

  const token = (end: string) => `ghp_${'aB3dE6gH9'.repeat(4).slice(1)}${end}`;

  it('keep ids that look like secrets apart, and store none', async () => {
    await send(
      { title: 'Leak', id: token('1') },
      { title: 'Leak', id: token('2') },
      { title: 'Leak', id: token('1'), status },
    );
    expect(await listStatuses(/Leak/)).toEqual(['resolved', 'firing']);
    expect(JSON.stringify(await system.alerts())).not.toContain('ghp_');
  });

  it.each([
    ['77', '77'],
    ['1890000000000000001', '1890000000000000000'],
    [`"${token('3')}"`, token('3')],
  ])('that 0.2.0 stored are still resolved by the id %s', async (id, fingerprint) => {
    const title = `Old-${fingerprint.length}`;
    await send({ title });
    const key = `generic//${fingerprint}`;
    await system.store.query((db) => db.update(alerts).set({ key, fingerprint }).where(eq(alerts.name, title)));
    await send(`{"title":"${title}","id":${id}}`, `{"title":"${title}","id":${id},"status":"ok"}`);
    expect(await findAlerts(new RegExp(`${title}$`))).toMatchObject([{ key, status }]);
  });

  it('expire under their own key', async () => {
    await system.jumpClock(25 * HOUR_MS);
    await eventually(async () => expect(await listStatuses(/Two/)).toEqual(['expired', 'resolved']));
  });
});
