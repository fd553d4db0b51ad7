import { HOUR, MINUTE } from '@dod/runtime';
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
    await system.jumpClock(HOUR);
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

  it("stop an open incident's escalation, cover its later alerts, and page again when lifted", async () => {
    system = await startOnCallSystem();
    await system.fire(disk);
    const id = await silence({ incidentId: 'INC-1' });
    await system.fire({ ...disk, alertname: 'DiskSlow' });
    await system.passTime(50 * MINUTE);
    expect(await system.notifications('page')).toHaveLength(1);
    await system.api('DELETE', `/api/v1/silences/${id}`);
    expect((await system.notifications('page')).map(({ event }) => event)).toEqual(['escalate', 'unsilenced']);
  });

  it('do not mute an incident that has an alert they do not match', async () => {
    system = await startOnCallSystem();
    await system.fire(disk, { ...disk, alertname: 'DiskSlow' });
    await silence({ matchers: ['alertname="DiskFull"'] });
    await system.passTime(10 * MINUTE);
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
    await system.jumpClock(HOUR);
    await system.waitForIncident({ state: 'DOD_NOTIFIED' });
  });
});
