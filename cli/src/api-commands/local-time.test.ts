import { expect, it } from '@jest/globals';
import { formatLocalTime, parseLocalTime } from './local-time.ts';

it('reads a local time, and leaves one with its zone', () => {
  expect(formatLocalTime(parseLocalTime('2027-03-01 18:00'))).toBe('2027-03-01 18:00:00');
  expect(parseLocalTime('2027-03-01T18:00:00+08:00')).toBe('2027-03-01T18:00:00+08:00');
});

it.each([
  ['2027-02-30 18:00', 'The calendar has no 2027-02-30 18:00.'],
  ['tomorrow', 'Write "2027-03-01 18:00"'],
  ['2027-03-01', 'is not a date and time'],
])('says what is wrong with the time %s', (given, why) => expect(() => parseLocalTime(given)).toThrow(why));
