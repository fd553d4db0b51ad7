import { expect, it } from '@jest/globals';
import { ago, deployment, listFindings, running } from '../../testing/builders.ts';

const POLLS = 'until nc -z ledger 5432; do sleep 2; done';
const NO_NAME = "nslookup: can't resolve 'ledger'\nwget: bad address 'ledger'\n".repeat(3);
const finds = (cause, words) => [{ cause, rootCause: expect.stringContaining(words) }];

it.each([
  ['a silent loop on an absent Service', 0.5, POLLS, '', finds('dependency-address', 'ledger')],
  ['the same, just begun', 0.1, POLLS, '', []],
  ['a name that only the log gives', 0.5, '/wait', NO_NAME, finds('dependency-address', 'ledger')],
  [
    'a repeated wait',
    1,
    '/wait',
    'Waiting for the lock\n'.repeat(3).trim(),
    finds('rollout-stuck', 'Waiting for the lock'),
  ],
  ['an endless sleep', 1, 'sleep infinity', '', finds('rollout-stuck', 'sleep infinity')],
  ['long work', 1, '/restore', 'restored 1\nrestored 2\nrestored 3', []],
  ['work that is overdue', 5, '/restore', 'restored 1', finds('rollout-stuck', 'Init container api')],
])('judges an init container: %s', async (_name, age, command, log, expected) => {
  const status = running({ ready: false, state: { is: 'running', since: ago(age) } });
  const objects = deployment([{ age, container: { role: 'init', command, env: [] }, pods: [status] }]);
  expect(await listFindings(objects, { log })).toMatchObject(expected);
});
