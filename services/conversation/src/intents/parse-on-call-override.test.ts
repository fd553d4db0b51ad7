import { HOUR_MS } from '@dod/runtime';
import { expect, it } from '@jest/globals';
import { parseOnCallOverrideIntent } from './parse-on-call-override.ts';

it.each([
  ["I'll cover for 8h", { person: 'me', team: undefined, durationMs: 8 * HOUR_MS }],
  ['cover shop as secondary for two hours', { person: 'me', team: 'shop', level: 'secondary' }],
  [
    'Put Dev@example.com on call for shop for 1d',
    { person: 'dev@example.com', team: 'shop', durationMs: 24 * HOUR_MS },
  ],
  ['override shop with <@U12> for 2h', { person: '<@U12>', team: 'shop', level: 'primary' }],
  ['dev@example.com 替班 shop 2小时', { person: 'dev@example.com', team: 'shop', durationMs: 2 * HOUR_MS }],
  ['我来替班8小时', { person: 'me', team: undefined, durationMs: 8 * HOUR_MS }],
  ['cover shop in 2h', { start: { afterMs: 2 * HOUR_MS }, durationMs: undefined }],
  ['cover shop in 2h for 8h', { team: 'shop', start: { afterMs: 2 * HOUR_MS }, durationMs: 8 * HOUR_MS }],
  ['cover for 8h starting in half an hour', { start: { afterMs: HOUR_MS / 2 }, durationMs: 8 * HOUR_MS }],
  ['cover shop for 8h from 18:30', { team: 'shop', start: { hour: 18, minute: 30 }, durationMs: 8 * HOUR_MS }],
  ['cover shop Tomorrow at 9pm for 1d', { team: 'shop', start: { hour: 21, minute: 0, day: { daysAhead: 1 } } }],
  ['put dev on call on Monday 12am for 2d', { person: 'dev', start: { hour: 0, day: { weekday: 1 } } }],
  ['cover shop from 2027-03-01 18:00 for 15h', { team: 'shop', start: { hour: 18, day: { date: '2027-03-01' } } }],
  ['我明天下午3点半替班8小时', { person: 'me', start: { hour: 15, minute: 30, day: { daysAhead: 1 } } }],
  ['从周六9:00开始替班 shop 2天', { team: 'shop', start: { hour: 9, day: { weekday: 6 } }, durationMs: 48 * HOUR_MS }],
  ['两小时后替班8小时', { start: { afterMs: 2 * HOUR_MS }, durationMs: 8 * HOUR_MS }],
  ['cancel override 12', { endId: 12 }],
  ['结束替班 12', { endId: 12 }],
])('reads %s', (message, intent) => {
  expect(parseOnCallOverrideIntent(message)).toMatchObject(intent);
});

it.each([
  "I can't cover shop for 8h",
  'cover shop for 8h?',
  'cover tomorrow for 8h',
  'cover shop from 25:00 for 8h',
  'cover shop from 18:00 UTC for 8h',
  'cover shop from 2027-03-01T18:00+08:00 for 8h',
  'cover shop until 18:00',
  'cover shop next monday 09:00 for 8h',
  'cover shop tomorrow for 8h',
  'who can cover shop for 8h',
  '替班8小时吗',
  "don't end override 12",
])('does not act on %s', (message) => {
  expect(parseOnCallOverrideIntent(message)).toBeUndefined();
});
