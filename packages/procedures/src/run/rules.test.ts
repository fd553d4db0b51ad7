// The rules of a run, on the shipped pam-deploy, with no server: a crash is a replay of the facts so far.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from '@jest/globals';
import { parse } from 'yaml';
import * as rules from '../index.ts';
import { PAM_PARAMS } from '../testing/index.ts';

const [, frontMatter] = readFileSync(join(rules.getShippedSkillsFolder(), 'pam-deploy.md'), 'utf8').split(/^---$/m);
const skill = { ...rules.skillSchema.parse(parse(frontMatter!, { maxAliasCount: 1000, merge: true })), usage: '' };
const OUTPUTS = { HASH_CODE: 'h', NODE_URL: 'u', IP: ['a', 'b', 'c'] };

interface Story {
  params?: object;
  intent?: string;
  /** What a call answers, by `ACTION@IP`. */
  results?: Record<string, object>;
  /** By kind. Default: the first choice. */
  answers?: Record<string, string>;
  checkpoint?: object;
  facts?: rules.JournalRecord[];
}

/** Plays a run to its end. `told` lists its calls, and its questions as `kind?`. */
function play({ params, intent = 'deploy', results = {}, answers = {}, checkpoint, facts: past = [] }: Story) {
  const values = rules.parseParams(skill, { ...PAM_PARAMS, ...params });
  const bound = rules.bindParams(skill, rules.getFlowsByIntent(skill)[intent]!, values);
  const from = checkpoint && { checkpoint: rules.checkpointSchema.parse(checkpoint), changed: {} };
  const about = { runId: 'r', strategy: 'script-only', strategyChosen: true, secrets: [], notes: [] };
  const binding = { ...about, skill, intent, params: bound.params, language: 'en' as const, from };
  const records = [...past];
  const state = rules.replayJournal(binding, records);
  const told: string[] = [];
  const note = (record: rules.JournalRecord) => {
    records.push(JSON.parse(JSON.stringify(record)));
    rules.applyJournalRecord(state, record);
  };
  while (!state.ended && records.length < 500) {
    const next = rules.decideNextStep(state);
    if (next.phase === 'act') {
      const name = [next.step.run, next.place.ip].filter(Boolean).join('@');
      told.push(name);
      note({ phase: 'intent', place: next.place });
      const result = { outcome: 'ok', values: OUTPUTS, rawOutput: '', pendingConfirmation: null, ...results[name] };
      note(rules.evaluateStepResult(state, next.place, result as any) as rules.JournalRecord);
    } else if (next.phase === 'asked') {
      const { kind, choices } = next.question;
      told.push(`${kind}?`);
      note(next);
      note({ phase: 'answered', choice: (answers[kind] ?? choices[0]) as 'confirm', by: 'ana', at: 0, opens: false });
    } else note(next);
  }
  return { told, facts: records, binding, state, report: rules.buildRunReport(state) };
}

const broken = { outcome: 'failed', errorSummary: 'It broke' };
const ofHosts = (told: string[]) => told.filter((one) => /[@?]/.test(one));

it.each([
  ['upgrade-ip', false],
  ['poll-upgrade-progress', false],
  ['start-ip', true],
  ['verify-ip', true],
])('after %s fails, advises stopFirst=%s, and rolls nothing back on a no', (step, stopFirst) => {
  const results = { [`${step}@a`]: broken, 'download-log@a': broken };
  const { told, report } = play({ results, answers: { rollback: 'skip', continue: 'stop' } });
  expect(told.slice(-4)).toEqual([`${step}@a`, 'download-log@a', 'rollback?', 'continue?']);
  expect(report.hosts[0]).toMatchObject({
    failedStage: step,
    rollbackStopFirst: stopFirst,
    rollbackStatus: 'ROLLBACK_SKIPPED',
  });
  expect(report).toMatchObject({ status: 'failed', counts: { targets: 3, failed: 1, skipped: 2, succeeded: 0 } });
});

it.each([
  ['rollback-ip@a', broken, 'ROLLBACK_FAILED'],
  ['rollback-ip@a', { ...broken, outcome: 'unknown' }, 'ROLLBACK_REQUEST_FAILED'],
  ['verify-ip@a', broken, 'ROLLBACK_VERIFY_FAILED'],
])('tells how a rollback failed at %s, and keeps the first failure', (call, result, rollbackStatus) => {
  const { report } = play({ results: { 'start-ip@a': broken, [call]: result } });
  expect(report.hosts[0]).toMatchObject({ failedStage: 'start-ip', rollbackStatus });
});

it('asks when an action does, with its advice, though it exits well', () => {
  const { report } = play({
    results: { 'upgrade-ip@b': { pendingConfirmation: 'stopFirst=true' } },
    answers: { rollback: 'skip' },
  });
  expect(report.hosts[1]).toMatchObject({ status: 'FAILED', rollbackStopFirst: true });
});

it('lets a host succeed whose log could not be fetched', () => {
  const { report } = play({ results: { 'download-log@a': broken } });
  expect(report).toMatchObject({ status: 'succeeded', hosts: [{ warnings: ['download-log: It broke'] }, {}, {}] });
});

it.each([
  ['upload-package', { values: {} }, 'no HASH_CODE'],
  ['get-online-ips', { values: { IP: ['--stop-first'] } }, 'not an address'],
  ['create-version', { values: { STATUS: 'FAILED' } }, 'STATUS=FAILED'],
  ['poll-download-progress', { values: { STATUS: 'Failed', PROGRESS: '40' } }, 'STATUS=Failed'],
])('ends the run when %s answers %j', (step, result, reason) => {
  const { told, report } = play({ results: { [step]: result } });
  expect([told.at(-1), report.status, report.reason]).toEqual([step, 'failed', expect.stringContaining(reason)]);
});

it.each([
  [['b'], ['parameters?', 'upgrade-ip@b']],
  [
    ['z', 'b'],
    ['parameters?', 'scope?', 'upgrade-ip@b'],
  ],
  [['z'], ['parameters?', 'no_targets?']],
])('asks about the scope of %j only if it has changed', (ips, expected) => {
  const { told } = play({ params: { ips }, answers: { no_targets: 'cancel' } });
  expect(ofHosts(told).slice(0, expected.length)).toEqual(expected);
  expect(told.includes('create-download-task')).toBe(ips.includes('b'));
});

it.each([
  ['poll-upgrade-progress', { UPGRADE_PROGRESS: '40' }, 'pending'],
  ['poll-upgrade-progress', { STATUS: 'success', STEP: 'DOWNLOADING' }, 'pending'],
  ['poll-upgrade-progress', { STATUS: 'NOT_DONE' }, 'pending'],
  ['poll-upgrade-progress', { STATUS: 'UPGRADE_SUCCESS', STEP: 'DONE' }, 'applied'],
  ['poll-upgrade-progress', { STATUS: 'UPGRADE_FAILED' }, 'failed'],
  ['verify-ip', { VERIFY_RESULT: 'FAILED' }, 'failed'],
  ['verify-ip', { HEALTH: 'DOWN' }, 'failed'],
  ['verify-ip', { STATE: 'error' }, 'failed'],
  ['verify-ip', { HEALTH: 'UP', STATUS: 'running' }, 'applied'],
])('takes %s that exits well with %j as %s', (step, values, expected) => {
  const result = { outcome: 'ok', values, rawOutput: '', pendingConfirmation: null };
  const verdict = rules.evaluateStepResult(play({}).state, { ip: 'a', part: 'steps', step }, result as any);
  expect('pending' in verdict ? 'pending' : verdict.phase).toBe(expected);
});

it('asks about each host of a manual rollback', () => {
  const { told, report } = play({ intent: 'rollback', params: { ips: 'a' } });
  expect(ofHosts(told)).toEqual(['parameters?', 'rollback?', 'rollback-ip@a', 'verify-ip@a', 'download-log@a']);
  expect(report.counts).toMatchObject({ rolledBack: 1, succeeded: 1 });
  expect(play({ intent: 'rollback', params: { ips: 'a' }, answers: { rollback: 'skip' } }).told.at(-1)).toBe(
    'rollback?',
  );
});

it('repeats no finished step and no unsafe one, after a crash at any fact, from the journal or the checkpoint', () => {
  const story = { results: { 'start-ip@b': broken }, answers: { interrupted: 'done', failed_targets: 'stop' } };
  const whole = play(story);
  const callsIn = (records: rules.JournalRecord[], phases: string[]) =>
    records.flatMap((record) => (phases.includes(record.phase) && 'place' in record ? [record.place!] : []));
  for (let cut = 1; cut < whole.facts.length; cut++) {
    const records = whole.facts.slice(0, cut);
    const spent = [
      ...callsIn(records, ['applied', 'failed']),
      ...callsIn(records, ['intent']).filter(({ step }) => !skill.actions[step]!.repeatable),
    ];
    const fromJournal = play({ ...story, facts: records });
    for (const place of callsIn(fromJournal.facts.slice(cut), ['intent'])) expect(spent).not.toContainEqual(place);
    expect(fromJournal.report.counts).toMatchObject({ pending: 0, skipped: 0 });

    const checkpoint = rules.buildCheckpoint(rules.replayJournal(whole.binding, records), new Date());
    const { told, facts: anew, report } = play({ ...story, checkpoint });
    const steps = callsIn(anew, ['intent']).filter(({ part }) => part === 'steps');
    for (const place of steps) expect(spent).not.toContainEqual(place);
    expect(told.find((one) => one.startsWith('rollback'))).not.toBe('rollback-ip@b');
    expect(report.counts.succeeded).toBeGreaterThanOrEqual(2);
  }
});

it("asks a checkpoint's pending rollback first, and refuses steps that it does not know", () => {
  const checkpoint = {
    params: {},
    artifacts: { nodeUrl: 'u' },
    targetIps: ['a'],
    completedGlobalSteps: ['get-token', 'create-version'],
    ipStates: { a: { status: 'FAILED', failedStage: 'verify-ip', rollbackStatus: 'PENDING_AGENT_CONFIRMATION' } },
  };
  const { told, state } = play({ checkpoint });
  expect(told).toEqual(['rollback?', 'parameters?', 'rollback-ip@a', 'verify-ip@a']);
  expect(rules.getRunVariables(state, 'a')).toMatchObject({ NODE_URL: 'u', stop_first: true });
  expect(() => play({ checkpoint: { ...checkpoint, completedGlobalSteps: ['format-disk'] } })).toThrow('format-disk');
});

it.each([[''], [[]], [['']], [' ,\r\n'], [null]])('refuses %j as a list of hosts', (list) => {
  expect(() => rules.refuseEmptyHostList(skill, { target_ip: list })).toThrow('TARGET_IPS is given, but names no host');
});

it('says "all hosts" in the confirmation only when no list is given', () => {
  const confirmation = (params: object) =>
    play({ params }).facts.find((record) => record.phase === 'asked')?.question.text;
  expect(confirmation({})).toContain('all hosts');
  expect(confirmation({ TARGET_IPS: 'a' })).not.toContain('all hosts');
});

it('lists the risks of a deployment, and none that a query or a rehearsal does not have', () => {
  const listRisks = (story: Story, strategy = 'script-only') =>
    rules.buildRunPreview(rules.replayJournal({ ...play(story).binding, strategy }, []), []).riskNotes;
  expect(listRisks({})).toEqual([
    expect.stringContaining('all hosts that it finds'),
    expect.stringMatching(/^Not safe to run twice: create-version, publish-version, .*upgrade-ip/),
    expect.stringContaining('does not undo create-version, publish-version, create-download-task'),
    expect.stringContaining('If a host fails'),
  ]);
  expect(listRisks({ intent: 'query-node-ips' })).toEqual(['Each step can safely be run again.']);
  expect(listRisks({ params: { ips: 'a' } }, 'fake')).toEqual([expect.stringContaining('rehearsal')]);
});

it('explains a global failure beside its raw error, and ends the report with a summary', () => {
  const refused = { outcome: 'failed', errorSummary: 'HTTP 401', rawOutput: 'retried after a timeout' };
  const { report } = play({ results: { 'upload-package': refused } });
  expect(report.text).toMatch(/HTTP 401.*\| retried after a timeout.*Likely cause: the credentials/s);
  expect(report.nextSteps).toEqual(['Fix the cause, and then run: dod resume r. A resume starts from upload-package.']);
  expect(report.text.split('\n').at(-1)).toBe(
    'Summary: pam-deploy · deploy: failed. Steps done: 2 of 8. It stopped at upload-package.',
  );
  expect(play({}).report).toMatchObject({
    nextSteps: [],
    summary: 'pam-deploy · deploy: succeeded. Hosts done: 3 of 3.',
  });
});

it('tells a host that was left as it failed from one whose rollback failed', () => {
  const results = { 'start-ip@b': broken, 'rollback-ip@b': broken };
  expect(play({ results }).report.nextSteps[0]).toContain('Check b first: the rollback did not succeed');
  expect(play({ results, answers: { rollback: 'skip' } }).report.nextSteps[0]).toContain(
    'Check b: it failed and was not',
  );
});

it.each<[string, Story]>([
  ['a global step', { results: { 'publish-version': broken } }],
  ['a host that was left', { results: { 'start-ip@b': broken }, answers: { rollback: 'skip' } }],
  ['a host that was rolled back', { results: { 'start-ip@b': broken } }],
  ['a host, with others to come', { results: { 'start-ip@a': broken }, answers: { continue: 'stop' } }],
])('names the step that a resume really starts from, after the failure of %s', (_name, story) => {
  const { state } = play(story);
  const { step, ip } = rules.findResumePoint(state)!;
  const { told } = play({ checkpoint: rules.buildCheckpoint(state, new Date()) });
  expect(told.find((one) => !one.endsWith('?'))).toBe([step, ip].filter(Boolean).join('@'));
});

it('names the step in progress, until it has an outcome', () => {
  const { binding, facts, report } = play({});
  const begun = facts.findIndex((fact) => fact.phase === 'intent' && !fact.place.ip);
  const reportAfter = (count: number) => rules.buildRunReport(rules.replayJournal(binding, facts.slice(0, count)));
  expect(reportAfter(begun + 1).global).toMatchObject({
    currentStep: report.global.completedSteps[0],
    completedSteps: [],
  });
  expect(reportAfter(begun + 2).global.currentStep).toBeUndefined();
});
