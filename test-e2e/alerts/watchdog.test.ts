import { DAY_MS, MINUTE_MS } from '@dod/runtime';
import { afterEach, describe, expect, it } from '@jest/globals';
import { type OnCallSystem, startOnCallSystem } from '../harness/index.ts';

let system: OnCallSystem;
afterEach(() => system.stop());

const states = async () => (await system.incidents()).map(({ state }) => state);

describe('Watchdog', () => {
  const watchdog = { alertname: 'Watchdog', severity: 'none' };

  it('opens nothing while it beats, pages when it stops, and resolves when it is back', async () => {
    system = await startOnCallSystem();
    await system.fire(watchdog, { alertname: 'InfoInhibitor', severity: 'none', namespace: 'shop' });
    await system.jumpClock(MINUTE_MS);
    await system.fire(watchdog);
    await system.jumpClock(4 * MINUTE_MS);
    expect([await system.incidents(), await system.alerts()]).toEqual([[], []]);

    await system.jumpClock(2 * MINUTE_MS);
    await system.waitForIncident({ title: 'WatchdogMissing', severity: 'critical' });
    expect(await system.notifications('page')).toHaveLength(1);
    await system.jumpClock(2 * DAY_MS);
    await system.waitForIncident({ state: 'EVENT_CREATED' });
    await system.jumpClock(2 * MINUTE_MS);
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
    expect(await system.notifications('page')).toHaveLength(1);
  });
});
