// Shadow mode, replayed decisions, threshold tuning, and the automatic fall back to approval.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DAY_MS, HOUR_MS } from '@dod/runtime';
import { decisions, feedback, plans, runs, tunings } from '@dod/store';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { eq } from 'drizzle-orm';
import { eventually, type OnCallSystem, runDod, startOnCallSystem } from '../harness/index.ts';
import { type Kubernetes, startKubernetes } from '../stand-ins/kubernetes.ts';

const rule = { name: 'roll back', conditions: [{ field: 'cause', value: 'app-error' }], action: 'rollback' };
const team = (name: string, autonomy: string) => ({ name, namespaces: [name], autonomy, auto_resolve_rules: [rule] });
const teams = [team('dark', 'shadow'), team('shop', 'medium'), team('bank', 'medium'), team('ads', 'approve')];

let system: OnCallSystem;
let cluster: Kubernetes;
beforeAll(async () => {
  cluster = await startKubernetes({ clock: () => system?.clock.now() ?? new Date() });
  system = await startOnCallSystem({ kubeconfig: cluster.kubeconfig, config: { teams } });
});
afterAll(async () => {
  await system.stop();
  await cluster.stop();
});

const get = async (path: string) => (await system.api('GET', `/api/v1${path}`)).body;
const post = (path: string, body: object = {}, token?: string) => system.api('POST', `/api/v1${path}`, body, token);

async function openIncident(labels: Record<string, string>) {
  await system.fire({ alertname: 'KubeDeploymentRolloutStuck', severity: 'warning', ...labels });
  const { id } = (await system.incidents()).findLast(({ subject }) => subject?.name === labels.deployment)!;
  return system.waitForIncident({ decision: { action: expect.any(String) } }, id);
}

function badRollout(namespace: string, name: string) {
  cluster.badRollout({ namespace, name });
  return openIncident({ namespace, deployment: name });
}

it('reports what it would have done outside shadow mode', async () => {
  await badRollout('dark', 'lamp');
  await openIncident({ namespace: 'dark', deployment: 'absent', severity: 'critical' });
  expect(await get('/shadow')).toMatchObject({
    total: 2,
    pages: 1,
    items: [
      { wouldPage: true, decision: { action: 'escalate' } },
      { plan: expect.stringContaining('Roll Deployment dark/lamp back'), decision: { action: 'await_consent' } },
    ],
  });
  expect((await get('/shadow?autonomy=approve')).byAction.await_approval).toBe(1);
  expect([cluster.writes, await system.notifications()]).toEqual([[], []]);
});

it('replays decisions under a changed file, whose secrets need not be set', async () => {
  const { id } = await badRollout('ads', 'bidder');
  expect((await post('/replay')).body).toMatchObject({ replayed: 3, total: 0 });
  expect((await post('/replay', { policy: { risk_treshold: 1 } })).body.error).toMatch(/nearest known key/);

  const folder = mkdtempSync(join(tmpdir(), 'dod-replay-'));
  const file = join(folder, 'dod.yaml');
  const changed = [...teams.slice(0, 3), team('ads', 'medium')];
  writeFileSync(file, `\uFEFFslack: {bot_token: "\${UNSET}"}\r\n\r\nteams: ${JSON.stringify(changed)}\r\n`);
  const { stdout } = await runDod(['replay', file], { env: { DOD_URL: system.url, DOD_TOKEN: system.adminToken } });
  rmSync(folder, { recursive: true });
  expect(stdout).toMatch(
    new RegExp(`${id}.*- wait for approval.*\\+ run unless someone objects.*1 of 3 decisions differ`, 's'),
  );
});

it('no longer offers a fix that failed twice running', async () => {
  const [model] = await system.store.query((db) => db.select().from(plans));
  await system.store.query(async (db) => {
    for (const id of ['old-1', 'old-2']) {
      await db.insert(plans).values({ ...model!, id, incidentId: id, fault: '/Deployment/ads/ranker/app-error' });
      await db.insert(runs).values({ id, planId: id, incidentId: id, status: 'failed', startedAt: system.clock.now() });
    }
  });
  expect(await badRollout('ads', 'ranker')).toMatchObject({
    state: 'DOD_NOTIFIED',
    plan: null,
    decision: { reasons: [expect.stringMatching(/no longer offered: it failed 2 of its 2 runs/)] },
  });
});

/** Thirty past plans of one score, with the same opinion on each. */
async function seedPlanFeedback(name: string, riskScore: number, shouldEscalate: boolean) {
  await system.store.transaction(async ({ db, now: createdAt }) => {
    const [plan] = await db.select().from(plans);
    const [model] = await db.select().from(decisions).where(eq(decisions.incidentId, 'INC-1'));
    const decision = { ...model!.decision, team: name, riskScore };
    const ids = Array.from({ length: 30 }, (_, index) => `${name}-${index}`);
    await db.insert(plans).values(ids.map((id) => ({ ...plan!, id, incidentId: id, fault: null })));
    await db.insert(decisions).values(ids.map((id) => ({ incidentId: id, planId: id, createdAt, decision })));
    await db.insert(feedback).values(ids.map((id) => ({ incidentId: id, createdAt, author: 'dev', shouldEscalate })));
  });
}

it('tightens a threshold by itself, and loosens one only for an admin', async () => {
  await Promise.all([seedPlanFeedback('shop', 45, true), seedPlanFeedback('bank', 80, false)]);
  await eventually(async () =>
    expect((await get('/tunings')).items).toMatchObject([
      { id: 2, team: 'bank', from: 60, to: 66, status: 'proposed' },
      { id: 1, team: 'shop', from: 60, to: 54, status: 'applied', samples: 30 },
    ]),
  );
  expect((await badRollout('shop', 'cart')).decision).toMatchObject({
    riskScore: 54.5,
    riskLevel: 'high',
    action: 'await_approval',
  });

  const operator = await system.token('dev', 'operator');
  expect((await post('/tunings/2/approve', {}, operator)).status).toBe(403);
  expect((await post('/tunings/1/revert', {}, operator)).status).toBe(403);
  expect((await post('/tunings/2/approve')).body.status).toBe('applied');
  expect((await post('/tunings/1/revert')).body.status).toBe('reverted');
  expect((await badRollout('shop', 'till')).decision.action).toBe('await_consent');

  // The next day brings the next step, but not the one that a person took back.
  system.clock.advance(DAY_MS + HOUR_MS);
  await eventually(async () =>
    expect((await get('/tunings')).items[0]).toMatchObject({ team: 'bank', from: 66, to: 72.6 }),
  );
  expect((await get('/tunings')).total).toBe(3);
  await system.store.query((db) => db.update(tunings).set({ to: 80 }).where(eq(tunings.id, 3)));
  expect((await post('/tunings/3/approve')).status).toBe(409);
});

it('falls back to approve when too many incidents are misjudged, and says so', async () => {
  for (const deployment of ['a', 'b', 'c'])
    await system.actOnIncident(
      'feedback',
      { verdict: 'incorrect' },
      undefined,
      (await openIncident({ namespace: 'bank', deployment })).id,
    );
  const [alarm] = await eventually(async () => {
    const found = (await system.incidents()).filter(({ title }) => title.startsWith('AutonomyFellBack'));
    expect(found).toMatchObject([{ team: 'bank', state: 'DOD_NOTIFIED' }]);
    return found;
  });
  expect(await system.notifications('card')).toContainEqual(expect.objectContaining({ incidentId: alarm!.id }));
  expect((await get('/fall-backs')).items).toMatchObject([
    { team: 'bank', reasons: [expect.stringMatching(/^3 of 3/)] },
  ]);
  expect((await badRollout('bank', 'vault')).decision).toMatchObject({ autonomy: 'approve', action: 'await_approval' });

  expect((await post('/fall-backs/1/lift', {}, await system.token('lead', 'operator'))).status).toBe(403);
  await post('/fall-backs/1/lift');
  await system.waitForIncident({ state: 'RESOLVED' }, alarm!.id);
  expect((await badRollout('bank', 'safe')).decision.action).toBe('await_consent');
});
