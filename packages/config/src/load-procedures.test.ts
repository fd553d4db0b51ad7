import { bindParams, parseParams } from '@dod/procedures';
import { expect, it } from '@jest/globals';
import { parseConfig } from './load.ts';
import { loadProcedures, parseSkill } from './load-procedures.ts';

const SKILL = `---
name: flush
description: Flushes a queue
parameters:
  QUEUE: {required: true, pattern: '[a-z]+', from_label: queue}
  TOKEN: {secret: true}
forbidden_actions: [purge]
actions:
  flush:
    http: {method: POST, path: '/queues/{{QUEUE}}', headers: {authorization: '{{TOKEN}}'}}
    timeout: 30s
  refill:
    http: {path: /refill}
steps:
  - flush
rollback: {steps: [refill]}
---
How to use it.
`;

it.each([
  ['as it is', SKILL],
  ['with a BOM and CRLF', `\uFEFF${SKILL.replaceAll('\n', '\r\n')}`],
  ['with blank lines first and spaces after the dashes', `\n\n${SKILL.replaceAll('---', '--- ')}`],
])('reads a skill file %s', (_how, text) => {
  expect(parseSkill(text, 'f.md')).toMatchObject({ steps: [{ id: 'flush' }], usage: 'How to use it.' });
});

it.each([
  ['timeout: 30s', 'timeut: 30s', 11, 'The nearest known key is "timeout"'],
  ['timeout: 30s', 'timeout: soon', 11, 'expected a duration'],
  ['timeout: 30s', "timeout: '{{QUEUE}}'", 11, 'a parameter of type seconds'],
  ['timeout: 30s', 'poll: {until: {A: b}}', 11, 'must be repeatable'],
  ['  - flush', '  - flsh', 15, 'The nearest is flush'],
  ['  - flush', '  - {run: flush, optinal: true}', 15, 'The nearest known key is "optional"'],
  ['  - flush', '  - purge', 15, 'purge is forbidden'],
  ['  - flush', '  - refill', 15, 'only under rollback'],
  ['  - flush', '  - flush\n  - flush', 16, 'twice'],
  ['steps:\n', 'each_target:\n', 14, 'it needs targets'],
  ['{{QUEUE}}', '{{QEUE}}', 15, 'The nearest is QUEUE'],
  ['{{QUEUE}}', '{{TOKEN}}', 15, 'TOKEN is secret'],
  [" pattern: '[a-z]+',", '', 5, 'needs a pattern'],
  ['[a-z]+', '(?=a)', 5, 'expected a regular expression'],
  ['required: true', 'default: A1', 5, 'to match'],
  ['http: {path: /refill}', 'repeatable: true', 12, 'it needs a route'],
  ['steps:\n', 'checkpoint: ../deploy.json\nsteps:\n', 14, 'inside the workdir'],
  ['---\nname', 'name', 1, 'front matter'],
])('refuses %j as %j, at line %i', (good, bad, line, message) => {
  expect(() => parseSkill(SKILL.replace(good, bad), 'f.md')).toThrow(new RegExp(`f.md, line ${line}: .*${message}`));
});

it('refuses a configured procedure that has no file, or a parameter that it lacks', async () => {
  await expect(loadProcedures(parseConfig('procedures: {pam: {}}'))).rejects.toThrow('needs a file');
  const misspelt = parseConfig('procedures: {pam-deploy: {params: {AIRPORT_COD: HET}}}');
  await expect(loadProcedures(misspelt)).rejects.toThrow('the nearest is AIRPORT_CODE');
});

it('reads parameters in any style, and repeats no value in an error', async () => {
  const { skill } = (await loadProcedures(parseConfig(''))).get('pam-deploy')!;
  expect(Object.keys(skill.actions)).toHaveLength(15);
  const given = {
    airportCode: ' HET ',
    'client-secret': 's',
    timeout: '60',
    user_specified_ips: 'a, b,a',
    APP_NAME: '',
  };
  expect(bindParams(skill, skill, parseParams(skill, given))).toMatchObject({
    params: { AIRPORT_CODE: 'HET', TIMEOUT: 60, TARGET_IPS: ['a', 'b'], ACTION_TYPE: 'FULL' },
    secrets: { CLIENT_SECRET: 's' },
    missing: expect.arrayContaining(['APP_NAME']),
  });
  expect(() => parseParams(skill, { CLIENT_SECRET: 'one\nTWO=2' })).toThrow(/CLIENT_SECRET: expected one line[^=]*$/);
  expect(() => parseParams(skill, { ips: ['--stop-first'] })).toThrow('TARGET_IPS: expected item 1');
});
