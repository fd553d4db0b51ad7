import { HOUR_MS, MINUTE_MS } from '@dod/runtime';
import { afterEach, describe, expect, it } from '@jest/globals';
import { eventually, type OnCallSystem, startOnCallSystem } from '../harness/index.ts';

let system: OnCallSystem;
afterEach(() => system.stop());

const disk = { alertname: 'DiskFull', severity: 'critical', host: 'db-7' };
const states = async () => (await system.incidents()).map(({ state }) => state);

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
    await system.jumpClock(HOUR_MS);
    await system.waitForIncident({ title: 'DiskFull on host db-7' });
    expect(await system.notifications('page')).toHaveLength(1);
  });

  it('page again when they are lifted before the periodic check has seen them', async () => {
    system = await startOnCallSystem();
    await system.fire(disk);
    await system.api('DELETE', `/api/v1/silences/${await silence({ incidentId: 'INC-1' })}`);
    expect((await system.notifications('page')).map(({ event }) => event)).toEqual(['escalate', 'unsilenced']);
  });

  it('page again when they expire before the periodic check has seen them', async () => {
    system = await startOnCallSystem();
    await system.fire(disk);
    await silence({ incidentId: 'INC-1', duration: '5s' });
    await system.jumpClock(6000);
    await eventually(async () => expect(await system.alerts()).toMatchObject([{ silencedBy: null }]));
    expect((await system.notifications('page')).map(({ event }) => event)).toEqual(['escalate', 'unsilenced']);
  });

  it("stop an open incident's escalation, cover later alerts like its own, and page again when lifted", async () => {
    system = await startOnCallSystem();
    await system.fire(disk);
    const id = await silence({ incidentId: 'INC-1' });
    await system.fire({ ...disk, mountpoint: '/data' });
    await system.passTime(50 * MINUTE_MS);
    expect(await system.notifications('page')).toHaveLength(1);
    await system.api('DELETE', `/api/v1/silences/${id}`);
    expect((await system.notifications('page')).map(({ event }) => event)).toEqual(['escalate', 'unsilenced']);
  });

  it('of an incident cover no different or more severe alert, even after it is closed', async () => {
    system = await startOnCallSystem();
    const hosts = ['db-1', 'db-2', 'db-3'];
    await system.fire(...hosts.map((host) => ({ ...disk, host, severity: 'warning' })));
    await system.api('POST', '/api/v1/incidents/silence', { ids: ['INC-1', 'INC-2', 'INC-3'], duration: '1h' });
    expect((await system.actOnIncident('resolve', {}, undefined, 'INC-3')).status).toBe(200);
    expect((await system.actOnIncident('close', {}, undefined, 'INC-3')).status).toBe(200);
    await system.fire(
      { ...disk, host: 'db-1' },
      { ...disk, host: 'db-2', alertname: 'Down' },
      { ...disk, host: 'db-3' },
    );
    expect((await system.notifications('page')).map(({ incidentId }) => incidentId).sort()).toEqual([
      'INC-1',
      'INC-2',
      'INC-4',
    ]);
  });

  it('see the cluster of the URL, read lists, and hold no secret', async () => {
    system = await startOnCallSystem();
    await silence({ matchers: ['{alertname=DiskFull, cluster!="prod"}'] });
    await silence({ matchers: ['password=hunter2-one'] });
    const send = (cluster: string, labels: object) =>
      system.api('POST', `/webhook/alertmanager?cluster=${cluster}`, { alerts: [{ labels }] });
    await send('prod', disk);
    await send('test', disk);
    await send('one', { alertname: 'Login', password: 'hunter2-one' });
    await send('two', { alertname: 'Login', password: 'hunter2-two' });
    await system.waitUntilIdle();
    expect((await system.incidents()).map(({ cluster }) => cluster).sort()).toEqual(['prod', 'two']);
    expect(JSON.stringify(await system.api('GET', '/api/v1/silences'))).not.toContain('hunter2');
    for (const matcher of ["service='pay'", 'password=~"hunter2.*"'])
      expect((await system.api('POST', '/api/v1/silences', { matchers: [matcher], duration: '1h' })).status).toBe(400);
  });

  it('do not mute an incident that has an alert they do not match', async () => {
    system = await startOnCallSystem();
    await system.fire(disk, { ...disk, alertname: 'DiskSlow' });
    await silence({ matchers: ['alertname="DiskFull"'] });
    await system.passTime(10 * MINUTE_MS);
    expect(await states()).toEqual(['EVENT_CREATED']);
  });

  it('are refused when they would cover everything', async () => {
    system = await startOnCallSystem();
    expect(
      (await system.api('POST', '/api/v1/silences', { matchers: ['pod=~".*"'], duration: '1h', comment: 'All.' }))
        .status,
    ).toBe(400);
  });

  it('recur each week as maintenance windows', async () => {
    const window = { name: 'backup', matchers: ['host="db-7"'], weekly: { days: ['tue'], from: '09:00', to: '11:00' } };
    system = await startOnCallSystem({ config: { maintenance_windows: [window] } });
    await system.fire(disk);
    expect(await system.alerts()).toMatchObject([{ silencedBy: 'window:backup', incidentId: null }]);
    await system.jumpClock(HOUR_MS);
    await system.waitForIncident({ state: 'DOD_NOTIFIED' });
  });
});
