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
  ['cancel override 12', { endId: 12 }],
  ['结束替班 12', { endId: 12 }],
])('reads %s', (message, intent) => {
  expect(parseOnCallOverrideIntent(message)).toMatchObject(intent);
});

it.each([
  "I can't cover shop for 8h",
  'cover shop for 8h?',
  'cover shop in 2h',
  'cover shop tomorrow for 8h',
  'who can cover shop for 8h',
  '替班8小时吗',
  "don't end override 12",
])('does not act on %s', (message) => {
  expect(parseOnCallOverrideIntent(message)).toBeUndefined();
});
