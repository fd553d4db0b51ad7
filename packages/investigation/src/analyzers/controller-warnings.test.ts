import { expect, it } from '@jest/globals';
import { listFindings, object } from '../testing/builders.ts';
import { eventOn } from '../testing/placement.ts';

const warning = (kind, reason, minutes = 1) => ({
  ...eventOn(kind, 'nightly', reason, 'It cannot be done', minutes),
  warning: true,
});
const normal = (kind, reason) => ({ ...warning(kind, reason, 0.5), warning: false });

it.each([
  ['CronJob', 'schedule-missed', 'UnknownTimeZone', 'SuccessfulCreate'],
  ['CronJob', 'schedule-missed', 'MissSchedule', 'SuccessfulCreate'],
  ['Ingress', 'ingress-broken', 'Rejected', 'AddedOrUpdated'],
  ['Ingress', 'ingress-broken', 'Sync', 'Sync'],
])(
  'finds a %s with %s from its %s warning, until it works or the warning is old',
  async (kind, cause, fails, works) => {
    const objects = [object(kind, 'nightly'), object('Service', 'web')];
    expect(await listFindings(objects, { events: [warning(kind, fails)] })).toMatchObject([
      { cause, resource: { kind }, rootCause: expect.stringContaining('It cannot be done') },
    ]);
    expect(await listFindings(objects, { events: [warning(kind, fails), normal(kind, works)] })).toEqual([]);
    expect(await listFindings(objects, { events: [warning(kind, fails, 30)] })).toEqual([]);
  },
);

it('passes over the missed start of a CronJob that is suspended', async () => {
  const objects = [object('CronJob', 'nightly', { paused: true })];
  expect(await listFindings(objects, { events: [warning('CronJob', 'MissSchedule')] })).toEqual([]);
});
