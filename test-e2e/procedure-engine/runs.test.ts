// Runs of procedures through the API, with a real script, a real MCP server, Postgres and NATS.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PAM_HOSTS, type Pam, startPam } from '@dod/executor/testing';
import { NO_PAUSES, PAM_PARAMS } from '@dod/procedures/testing';
import { DAY_MS, Outage } from '@dod/runtime';
import { leases, markDatabaseRestored, readProcedureRun } from '@dod/store';
import { afterAll, beforeAll, beforeEach, expect, it } from '@jest/globals';
import { eq, sql } from 'drizzle-orm';
import { openRunJournal } from '../../services/executor/src/procedures/journal.ts';
import { eventually, type System, startSystem } from '../harness/index.ts';
import { requestRun } from '../harness/run-client.ts';
import { type Kubernetes, startKubernetes } from '../stand-ins/kubernetes.ts';

const [ONE, TWO] = PAM_HOSTS as [string, string];
const HOME = ['get-token', 'create-version', 'upload-package', 'publish-version', 'get-node-url'];
const GLOBAL = [...HOME, 'get-online-ips', 'create-download-task', 'poll-download-progress'];
const PER_HOST_ACTIONS = ['upgrade-ip', 'poll-upgrade-progress', 'start-ip', 'verify-ip', 'download-log'];
const on = (ip: string, steps = PER_HOST_ACTIONS) => steps.map((step) => `${step}@${ip}`);

let pam: Pam;
let cluster: Kubernetes;
let system: System;

beforeAll(async () => {
  [pam, cluster] = await Promise.all([startPam(), startKubernetes()]);
  const procedures = { 'pam-deploy': { workdir: pam.workdir, mcp: pam.mcp } };
  system = await startSystem({
    config: { procedures, verification: { stable_for: '0s' } },
    services: ['safety-audit', 'executor', 'console'],
    kubeconfig: cluster.kubeconfig,
  });
});
beforeEach(() => pam.reset());
afterAll(async () => {
  await system.stop();
  await Promise.all([pam.stop(), cluster.stop()]);
});

const deploy = (params = {}, more = {}) =>
  requestRun(system, {
    procedure: 'pam-deploy',
    strategy: 'script-only',
    params: { ...PAM_PARAMS, ...params },
    ...more,
  });
const resumeFrom = (checkpoint: object, params: object = PAM_PARAMS) =>
  requestRun(system, { checkpoint, params }, '/api/v1/runs/resume');
const savedCheckpoint = () =>
  JSON.parse(readFileSync(join(pam.workdir, 'logs/deploy_checkpoint_HET_PAM_Node_2.0.5.json'), 'utf8'));

it('makes one run of a repeated request, and audits its cancellation as done', async () => {
  const [run, repeat] = await Promise.all([deploy(), deploy()]);
  expect(repeat.id).toBe(run.id);
  const others = [await deploy({ AIRPORT_CODE: 'PEK' }), await deploy({ CLIENT_SECRET: 'another-secret' })];
  await run.call('POST', '/cancel');
  await run.waitUntilStopped();
  others.push(await deploy());
  expect(new Set([run, ...others].map(({ id }) => id)).size).toBe(4);
  const { items } = (await system.api('GET', '/api/v1/audit')).body;
  expect(items.filter(({ details }) => details.runId === run.id)).toMatchObject(
    ['run.end', 'run.cancel', 'run.request'].map((action) => ({ action, result: 'ok' })),
  );
  for (const other of others) await other.answer('cancel');
});

it('deploys in order once confirmed, with HOME on the script and NODE over MCP', async () => {
  const run = await deploy({}, { strategy: undefined });
  expect((await run.waitUntilStopped()).question.text).toMatch(/CLIENT_SECRET +provided/);
  expect(pam.calls()).toEqual([]);
  expect(await run.answer('confirm')).toMatchObject({ status: 'succeeded' });

  expect(pam.calls()).toEqual([...GLOBAL, ...on(ONE), ...on(TWO)]);
  expect(pam.log().flatMap(({ via, call }) => (via === 'script' ? call : []))).toEqual(HOME);
  expect((await run.report()).counts).toMatchObject({ online: 2, targets: 2, succeeded: 2, failed: 0 });
  const events = await run.events();
  expect(events.map(({ type }) => type).filter((type) => !type.startsWith('ACTION'))).toEqual([
    'CONFIRMATION_REQUIRED',
    'FLOW_START',
    'IP_START',
    'IP_DONE',
    'IP_START',
    'IP_DONE',
    'FLOW_DONE',
    'REPORT',
  ]);
  expect(await run.events({ 'last-event-id': events.at(-3).id })).toEqual(events.slice(-2));
});

it('asks before a rollback and before the next host, and keeps the secret out of everything', async () => {
  pam.fail(`start-ip@${ONE}`, `download-log@${ONE}`);
  const run = await deploy();
  const { question } = await run.answer('confirm');
  expect(question).toMatchObject({ kind: 'rollback', ip: ONE, stage: 'start-ip', stopFirst: true });
  expect(savedCheckpoint()).toMatchObject({
    pendingConfirmation: `rollback-ip:${ONE}`,
    artifacts: { hashCode: '43858bcf' },
  });

  const refused = (path: string, body: object, why: string) =>
    expect(run.call('POST', path, body)).rejects.toThrow(why);
  await refused('/confirm', { questionId: question.id - 1, choice: 'rollback' }, 'now waits at question');
  await refused('/confirm', { questionId: question.id, choice: 'confirm' }, 'rollback, skip');
  await refused('/rollback/confirm', { ip: TWO, approve: true }, `asks about ${ONE}`);
  expect(pam.calls().at(-1)).toBe(`download-log@${ONE}`);

  await run.call('POST', '/rollback/confirm', { ip: ONE, approve: true });
  expect((await run.waitUntilStopped()).question.kind).toBe('continue');
  expect(pam.log().at(-2)?.input).toContain(`--action rollback-ip --ip ${ONE} --stop-first`);
  expect(await run.answer('continue')).toMatchObject({ status: 'failed' });
  expect((await run.report()).hosts).toMatchObject([
    { status: 'FAILED', failedStage: 'start-ip', rollbackStatus: 'ROLLBACK_SUCCESS', warnings: [expect.any(String)] },
    { status: 'SUCCESS', logFile: `./logs/deploy_${TWO}.zip` },
  ]);

  const tables = ['runs', 'procedure_runs', 'journal', 'run_events', 'audit_log', 'confirmations'];
  const rows = tables.map((name) => system.store.query((db) => db.execute(sql`select * from ${sql.identifier(name)}`)));
  const files = readdirSync(join(pam.workdir, 'logs')).map((name) =>
    readFileSync(join(pam.workdir, 'logs', name), 'utf8'),
  );
  const everything = JSON.stringify([(await Promise.all(rows)).map((one) => one.rows), files, system.logs, pam.log()]);
  expect(everything).toContain('signing in with');
  expect(everything).not.toMatch(/planted-s3cret|issued-token/);
});

it('takes an admin to confirm, and lets an operator stop', async () => {
  const { token } = (await system.api('POST', '/api/v1/tokens', { name: 'ops', role: 'operator' })).body;
  const run = await deploy();
  const say = (choice: string) =>
    system.api('POST', `/api/v1/runs/${run.id}/confirm`, { questionId: 1, choice }, token);
  expect((await say('confirm')).status).toBe(403);
  expect((await say('cancel')).status).toBe(200);
  expect(await run.waitUntilStopped()).toMatchObject({ status: 'cancelled' });
  await run.call('POST', '/resume');
  expect((await run.waitUntilStopped()).question.kind).toBe('parameters');
  expect(pam.calls()).toEqual([]);
});

it('never switches strategy by itself', async () => {
  pam.absent('rollback-ip');
  const chosen = await deploy({}, { strategy: 'hybrid_node_mcp' });
  expect(await chosen.answer('confirm')).toMatchObject({
    status: 'failed',
    reason: expect.stringContaining('pam_rollback_ip'),
  });
  const usual = await deploy({ target_ips: ONE }, { strategy: undefined });
  expect((await usual.answer('confirm')).question.kind).toBe('strategy');
  expect(pam.calls()).toEqual([]);
  expect(await usual.answer('confirm')).toMatchObject({ status: 'succeeded' });
  expect(new Set(pam.log().map(({ via }) => via))).toEqual(new Set(['script']));
});

it('cancels between hosts, keeps a second run waiting, and resumes with the next host', async () => {
  pam.hold(`upgrade-ip@${ONE}`);
  const run = await deploy();
  await run.say('confirm');
  await eventually(() => pam.calls().includes(`upgrade-ip@${ONE}`));
  const second = await deploy();
  await second.say('confirm');
  await eventually(async () => expect((await second.call('GET', '')).reason).toContain(run.id));
  await second.call('POST', '/cancel');
  expect(await second.waitUntilStopped()).toMatchObject({ status: 'cancelled' });

  await run.call('POST', '/cancel');
  pam.hold();
  expect(await run.waitUntilStopped()).toMatchObject({ status: 'cancelled' });
  expect(pam.calls()).toEqual([...GLOBAL, ...on(ONE)]);
  expect((await resumeFrom(savedCheckpoint(), {})).id).toBe(run.id);
  expect(await run.waitUntilStopped()).toMatchObject({ status: 'succeeded' });
  expect(pam.calls()).toEqual([...GLOBAL, ...on(ONE), ...on(TWO)]);
});

it('stops at a failed global step, and resumes from a checkpoint that Postgres does not know', async () => {
  pam.fail('publish-version');
  const run = await deploy();
  expect(await run.answer('confirm')).toMatchObject({
    status: 'failed',
    reason: expect.stringContaining('turned down'),
  });
  const checkpoint = { ...savedCheckpoint(), runId: 'elsewhere' };
  pam.reset();

  await expect(resumeFrom(checkpoint, {})).rejects.toThrow('needs CLIENT_ID, CLIENT_SECRET');
  const resumed = await resumeFrom(checkpoint, { ...PAM_PARAMS, VERSION_NUMBER: '2.0.6' });
  expect((await resumed.waitUntilStopped()).question.text).toContain('VERSION_NUMBER: 2.0.5 → 2.0.6');
  expect(await resumed.answer('keep')).toMatchObject({ status: 'succeeded' });
  expect(pam.calls()).toEqual([...GLOBAL.slice(3), ...on(ONE), ...on(TWO)]);
  expect(pam.log()[0]?.input).toContain('--hash-code 43858bcf');
});

it("offers another strategy when a checkpoint's is not available", async () => {
  pam.absent('rollback-ip');
  const run = await resumeFrom({ executionStrategy: 'hybrid_node_mcp', params: {} });
  expect((await run.answer('confirm')).question.kind).toBe('strategy');
  expect(await run.answer('cancel')).toMatchObject({ status: 'cancelled' });
  expect(pam.calls()).toEqual([]);
});

it('lets only one run go on from a checkpoint that is resumed with other parameters', async () => {
  pam.fail('create-version');
  const first = await deploy({ ips: ONE });
  await first.answer('confirm');
  pam.reset();
  await expect(resumeFrom(savedCheckpoint(), { HOME_BASE_URL: 'https://other.example.com' })).rejects.toThrow(
    'needs CLIENT_SECRET',
  );
  const second = await resumeFrom(savedCheckpoint(), { version: '2.0.6', CLIENT_SECRET: 'another' });
  await expect(first.call('POST', '/resume')).rejects.toThrow(`${second.id} has taken over`);
  expect(await second.answer('restart')).toMatchObject({ status: 'succeeded' });
  expect(pam.calls()).toEqual([...GLOBAL, ...on(ONE)]);
  expect((await second.report()).params.VERSION_NUMBER).toBe('2.0.6');
});

it('sends a configured secret only to the configured address', async () => {
  const { CLIENT_SECRET, HOME_BASE_URL, ...params } = PAM_PARAMS;
  const secretFile = join(pam.workdir, 'secret');
  writeFileSync(secretFile, `${CLIENT_SECRET}\n`);
  const settings = system.config.procedures['pam-deploy']!;
  Object.assign(settings, { params: { HOME_BASE_URL }, param_files: { CLIENT_SECRET: secretFile } });
  try {
    const elsewhere = { ...params, HOME_BASE_URL: 'https://other.example.com' };
    const request = { procedure: 'pam-deploy', params };
    expect((await (await requestRun(system, request)).waitUntilStopped()).question.text).toMatch(
      /CLIENT_SECRET +provided/,
    );
    await expect(requestRun(system, { ...request, params: elsewhere })).rejects.toThrow('give CLIENT_SECRET too');
    await expect(resumeFrom({ params: { HOME_BASE_URL } }, elsewhere)).rejects.toThrow('give CLIENT_SECRET too');
  } finally {
    Object.assign(settings, { params: {}, param_files: {} });
  }
});

it('ends at a safe point when its deadline has passed', async () => {
  const run = await deploy({ step_interval_sec: 600 });
  await run.say('confirm');
  await eventually(async () => expect((await run.report()).global.completedSteps).toEqual(['get-token']));
  system.clock.advance(DAY_MS);
  expect(await run.waitUntilStopped()).toMatchObject({
    status: 'failed',
    reason: expect.stringContaining('deadline of 1d'),
  });
  expect(pam.calls()).toEqual(['get-token']);
});

it('polls until the script says that it is finished', async () => {
  const script = join(pam.workdir, 'deploy.sh');
  const plain = readFileSync(script, 'utf8');
  const polls = `[ "$action" != poll-download-progress ] || echo "PROGRESS=$(( $(grep -c poll-download calls.log) * 50 ))"\n`;
  writeFileSync(script, plain + polls);
  const run = await deploy({ ips: [TWO] });
  await run.answer('confirm').finally(() => writeFileSync(script, plain));
  expect(pam.calls()).toEqual([...GLOBAL, 'poll-download-progress', ...on(TWO)]);
});

it('previews, rehearses and lists hosts without deploying', async () => {
  const preview = await system.api('POST', '/api/v1/runs/preview', { procedure: 'pam-deploy', params: NO_PAUSES });
  expect(preview.body).toMatchObject({
    steps: GLOBAL,
    targetSteps: PER_HOST_ACTIONS,
    missing: expect.arrayContaining(['CLIENT_SECRET']),
  });
  expect(await (await deploy({}, { strategy: 'fake' })).answer('confirm')).toMatchObject({ status: 'succeeded' });
  expect(pam.calls()).toEqual([]);

  const query = await deploy({ ZIP_FILE_PATH: null }, { intent: 'query-ips' });
  await query.answer('confirm');
  expect(pam.calls()).toEqual(['get-token', 'get-node-url', 'get-online-ips']);
  expect((await query.report()).onlineIps).toEqual(PAM_HOSTS);
});

it('runs and verifies a Kubernetes action of an SOP', async () => {
  cluster.deploy({ kind: 'Deployment', namespace: 'shop', name: 'cart' } as any);
  const restart = (deployment: string) =>
    requestRun(system, { procedure: 'restart-service', params: { namespace: 'shop', deployment } });
  expect(await (await restart('cart')).answer('confirm')).toMatchObject({ status: 'succeeded' });
  expect(await (await restart('gone')).answer('confirm')).toMatchObject({
    status: 'failed',
    reason: expect.stringContaining('gone'),
  });
  await expect(restart('../nodes')).rejects.toThrow('DEPLOYMENT: expected it to match');
  expect(cluster.writes).toHaveLength(1);
});

it('can be cancelled while it asks what became of a Kubernetes write', async () => {
  cluster.deploy({ namespace: 'shop', name: 'till' });
  const mend = cluster.fail(({ writes }) => writes);
  const run = await requestRun(system, {
    procedure: 'restart-service',
    params: { namespace: 'shop', deployment: 'till' },
  });
  await run.say('confirm');
  await eventually(() => cluster.requests.some(({ writes, path }) => writes && path.endsWith('/till')));
  cluster.deploy({ namespace: 'shop', name: 'till', image: 'till:2' });
  mend();
  expect((await run.waitUntilStopped()).question.kind).toBe('interrupted');
  await run.call('POST', '/cancel');
  expect(await run.waitUntilStopped()).toMatchObject({ status: 'cancelled' });
});

it('stops a copy from acting if it lost its lease while it waited for a commit', async () => {
  const { store, bus, clock } = system;
  const { id: runId } = await deploy();
  const stored = (await store.query((db) => readProcedureRun(db, runId)))!;
  await store.query((db) => db.insert(leases).values({ target: runId, runId, holder: 'one', expiresAt: clock.now() }));
  const intent = { phase: 'intent', place: { part: 'steps', step: 'get-token' } } as const;
  const flaky = {
    async transaction(work) {
      flaky.transaction = (next) => store.transaction(next);
      await store.transaction(work);
      await store.query((db) => db.update(leases).set({ holder: 'other' }).where(eq(leases.runId, runId)));
      throw new Outage('Postgres went away.');
    },
  } as any;
  const runner: any = { store: flaky, bus, clock: clock.now, procedures: new Map() };
  const ledger = openRunJournal(runner, { runId, incidentId: null, holder: 'one', startedAt: clock.now() }, stored);
  await expect(ledger.commitIntent(intent)).rejects.toThrow('Another copy has taken the run over.');
});

it('continues a run that was restored from a backup only when a person resumes it', async () => {
  const run = await deploy();
  await run.waitUntilStopped();
  await system.startServices(['safety-audit', 'console']);
  await run.say('confirm');
  await markDatabaseRestored(system.databaseUrl, system.clock.now());
  await system.startServices();
  await eventually(async () => expect(await run.waitUntilStopped()).toMatchObject({ status: 'failed' }));
  expect([(await run.waitUntilStopped()).reason, pam.calls()]).toEqual([expect.stringContaining('restored'), []]);
  await run.call('POST', '/resume', {});
  await eventually(async () => expect(await run.waitUntilStopped()).toMatchObject({ status: 'succeeded' }));
});
