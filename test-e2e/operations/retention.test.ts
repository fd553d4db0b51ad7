import { alertReceived } from '@dod/events';
import { DAY, MINUTE } from '@dod/runtime';
import { diagnoses, observations, pastAlerts } from '@dod/store';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { eventually, type Shift, startShift } from '../harness/index.ts';

let shift: Shift;
beforeAll(async () => {
  const config = { retention: { alerts: '3d', observations: '1d', dead_letters: '3d' } };
  shift = await startShift({ config });
  // Dead letters bear the real time.
  shift.clock.set(Date.now());
});
afterAll(() => shift.stop());

const alert = (alertname) => ({ alertname, severity: 'warning' });
const [early, again, lasting] = [alert('Early'), alert('Again'), alert('Lasting')];

const kept = async () => ({
  alerts: (await shift.alerts()).map(({ name }) => name).sort(),
  past: await shift.store.query((db) => db.$count(pastAlerts)),
  observations: (await shift.store.query((db) => db.select().from(observations))).map(({ text }) => text).sort(),
  deadLetters: (await shift.bus.deadLetters(1)).total,
});

/** Lets days pass while some alerts go on firing. A start sweeps at once. */
async function after(days: number, ...firing) {
  for (let half = 0; half < 2 * days; half++) {
    shift.clock.advance(DAY / 2);
    await shift.fire(...firing);
  }
  await shift.startServices();
}

it('deletes only what ended longer ago than its limit', async () => {
  for (const labels of [early, again, lasting]) await shift.fire(labels);
  await shift.store.query(async (db) => {
    const rows = await db.select().from(diagnoses);
    await db
      .insert(observations)
      .values(rows.map((one) => ({ diagnosisId: one.id, source: 'log', text: one.incidentId })));
  });
  await shift.resolve(early, again);
  await shift.pass(40 * MINUTE);
  await shift.fire(again);
  await shift.bus.publish({ subject: alertReceived.subject }, 'normal', ['not an alert']);
  const all = { alerts: ['Again', 'Early', 'Lasting'], past: 1, deadLetters: 1 };
  await eventually(async () => expect(await kept()).toEqual({ ...all, observations: ['INC-1', 'INC-2', 'INC-3'] }));

  await after(1.5, again, lasting);
  await eventually(async () => expect(await kept()).toEqual({ ...all, observations: ['INC-3'] }));

  await after(2, again, lasting);
  await eventually(async () =>
    expect(await kept()).toEqual({ alerts: ['Again', 'Lasting'], past: 0, observations: ['INC-3'], deadLetters: 0 }),
  );
  expect(await shift.show('INC-1')).toMatchObject({ title: 'Early', alerts: [], history: expect.any(Array) });
});
