import { alertReceivedTask } from '@dod/events';
import { DAY_MS, MINUTE_MS } from '@dod/runtime';
import { diagnoses, observations, pastAlerts } from '@dod/store';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { eventually, type OnCallSystem, startOnCallSystem } from '../harness/index.ts';

let system: OnCallSystem;
beforeAll(async () => {
  const config = { retention: { alerts: '3d', observations: '1d', dead_letters: '3d' } };
  system = await startOnCallSystem({ config });
  // Dead letters are stamped with the real time, not the test's clock.
  system.clock.set(Date.now());
});
afterAll(() => system.stop());

const alert = (alertname) => ({ alertname, severity: 'warning' });
const [early, again, lasting] = [alert('Early'), alert('Again'), alert('Lasting')];

const listRemaining = async () => ({
  alerts: (await system.alerts()).map(({ name }) => name).sort(),
  past: await system.store.query((db) => db.$count(pastAlerts)),
  observations: (await system.store.query((db) => db.select().from(observations))).map(({ text }) => text).sort(),
  deadLetters: (await system.bus.deadLetters(1)).total,
});

/** Lets days pass while some alerts go on firing. A start sweeps at once. */
async function passDays(days: number, ...firing) {
  for (let half = 0; half < 2 * days; half++) {
    system.clock.advance(DAY_MS / 2);
    await system.fire(...firing);
  }
  await system.startServices();
}

it('deletes only what ended longer ago than its limit', async () => {
  for (const labels of [early, again, lasting]) await system.fire(labels);
  await system.store.query(async (db) => {
    const rows = await db.select().from(diagnoses);
    await db
      .insert(observations)
      .values(rows.map((one) => ({ diagnosisId: one.id, source: 'log', text: one.incidentId })));
  });
  await system.resolve(early, again);
  await system.passTime(40 * MINUTE_MS);
  await system.fire(again);
  await system.bus.publish({ subject: alertReceivedTask.subject }, 'normal', ['not an alert']);
  const all = { alerts: ['Again', 'Early', 'Lasting'], past: 1, deadLetters: 1 };
  await eventually(async () =>
    expect(await listRemaining()).toEqual({ ...all, observations: ['INC-1', 'INC-2', 'INC-3'] }),
  );

  await passDays(1.5, again, lasting);
  await eventually(async () => expect(await listRemaining()).toEqual({ ...all, observations: ['INC-3'] }));

  await passDays(2, again, lasting);
  await eventually(async () =>
    expect(await listRemaining()).toEqual({
      alerts: ['Again', 'Lasting'],
      past: 0,
      observations: ['INC-3'],
      deadLetters: 0,
    }),
  );
  expect(await system.getIncident('INC-1')).toMatchObject({ title: 'Early', alerts: [], history: expect.any(Array) });
});
