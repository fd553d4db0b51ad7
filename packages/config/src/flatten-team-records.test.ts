import { expect, it } from '@jest/globals';
import { parseConfig } from './load.ts';

const record = (policy: string) =>
  `teams:\n  - team_id: shop\n    enabled: false\n    dod_agent_config:\n      ${policy}\n`;

it('reads a team record as the flat team', () => {
  expect(parseConfig(record('timeouts: {dod_response: 2m}'))).toEqual(
    parseConfig('teams: [{name: shop, enabled: false, timeouts: {dod_response: 2m}}]'),
  );
});

it('keeps the line of an error inside it', () => {
  expect(() => parseConfig(record('timeout: {}'))).toThrow(/line 5.*"timeouts"/);
});

it('refuses a key that is given both inside and outside', () => {
  expect(() => parseConfig(record('enabled: true'))).toThrow('dod_agent_config');
});
