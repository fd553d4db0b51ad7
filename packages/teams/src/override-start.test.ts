import { expect, it } from '@jest/globals';
import { formatZonedTime, resolveNamedStart } from './override-start.ts';

const ZONE = 'Europe/Berlin';
/** A Saturday, 12:00 in that zone. The clocks go forward in the night. */
const NOW = new Date('2027-03-27T11:00:00Z');
const NINE = { hour: 9, minute: 0 };

it.each([
  [{ afterMs: 90 * 60_000 }, '2027-03-27 13:30'],
  [{ hour: 18, minute: 30 }, '2027-03-27 18:30'],
  [NINE, '2027-03-28 09:00'],
  [{ ...NINE, day: { daysAhead: 1 } }, '2027-03-28 09:00'],
  [{ ...NINE, day: { weekday: 1 } }, '2027-03-29 09:00'],
  [{ ...NINE, day: { weekday: 6 } }, '2027-04-03 09:00'],
  [{ ...NINE, day: { date: '2027-12-24' } }, '2027-12-24 09:00'],
])('reads %j as %s', (start, expected) => {
  expect(formatZonedTime(resolveNamedStart(start, ZONE, NOW), ZONE)).toBe(`${expected} (${ZONE})`);
});

it.each([{ daysAhead: 0 }, { date: '2026-03-27' }, { date: '2028-02-30' }])('refuses nine on %j', (day) => {
  expect(() => resolveNamedStart({ ...NINE, day }, ZONE, NOW)).toThrow('it is now 2027-03-27 12:00');
});
