import type { ProcedureSummary } from '@dod/procedures';
import { expect, it } from '@jest/globals';
import { buildRunRequest } from './build-request.ts';

const procedure = {
  name: 'deploy',
  parameters: [
    { name: 'AIRPORT_CODE', aliases: [], type: 'text' },
    { name: 'TARGET_IPS', aliases: ['ip'], type: 'list' },
    { name: 'ALL_OR_NOTHING', aliases: [], type: 'boolean' },
    { name: 'CLIENT_SECRET', aliases: [], type: 'text', secret: true, configured: true },
  ],
} as ProcedureSummary;

const build = (line: string, set?: string[]) => buildRunRequest({ parameterFlags: line.split(' '), set }, procedure);

it.each([
  ['--airport-code HET', { AIRPORT_CODE: 'HET' }],
  ['--airportCode=a=b', { AIRPORT_CODE: 'a=b' }],
  ['--ip a --target-ips b', { TARGET_IPS: ['a', 'b'] }],
  ['--all-or-nothing --airport-code -1', { ALL_OR_NOTHING: 'true', AIRPORT_CODE: '-1' }],
  ['--all-or-nothing false', { ALL_OR_NOTHING: 'false' }],
])('reads %s', async (line, params) => expect((await build(line)).params).toEqual(params));

it.each([
  ['--airprot-code HET', 'Did you mean --airport-code?'],
  ['--previw', '--previw is neither an option nor a parameter of deploy'],
  ['--airport-code', '--airport-code needs a value'],
  ['--ip=', '--ip needs a value'],
  ['--airport-code A --airport-code B', 'AIRPORT_CODE is given twice'],
  ['--airport-code A hunter2', 'A value has no flag before it'],
  ['--client-secret hunter2', 'CLIENT_SECRET is secret'],
])('refuses %s, and repeats no value', async (line, cause) => {
  await expect(build(line)).rejects.toThrow(cause);
  await expect(build(line)).rejects.not.toThrow('hunter2');
});

it('refuses a parameter that --set gives too', () =>
  expect(build('--airport-code A', ['airport_code=B'])).rejects.toThrow('given twice'));
