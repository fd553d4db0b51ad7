// A procedure that answers an alert becomes its incident's plan, and runs under the same risk and approval.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Pam, startPam } from '@dod/executor/testing';
import { MINUTE_MS, SECOND_MS } from '@dod/runtime';
import { journal } from '@dod/store';
import { afterAll, beforeAll, beforeEach, expect, it } from '@jest/globals';
import { eq } from 'drizzle-orm';
import { eventually, type OnCallSystem, runDod, startOnCallSystem } from '../harness/index.ts';
import { createRunClient } from '../harness/run-client.ts';
import { type Kubernetes, startKubernetes } from '../stand-ins/kubernetes.ts';

const SKILL = `---
name: kick
description: Starts a workstation's application again
risk: medium
answers: {alerts: [AppDown]}
parameters:
  HOST: {required: true, pattern: '[a-z]+', from_label: host}
actions:
  start-ip: {script: &host {flags: {ip: '{{HOST}}'}}}
  verify-ip: {script: *host, repeatable: true, expect: {ACTION: verify-ip}}
  rollback-ip: {script: *host}
steps: [start-ip, verify-ip]
rollback: {steps: [rollback-ip]}
---
`;

const TWO_TARGETS = `---
name: grow
description: Adds consumers to two Deployments
risk: medium
answers: {alerts: [ConsumerLag]}
actions:
  first: {kubernetes: {type: scale, target: {kind: Deployment, namespace: queue, name: one}, replicas: 3}}
  second: {kubernetes: {type: scale, target: {kind: Deployment, namespace: queue, name: two}, replicas: 3}}
steps: [first, second]
---
`;

let pam: Pam;
let cluster: Kubernetes;
let system: OnCallSystem;

beforeAll(async () => {
  [pam, cluster] = await Promise.all([startPam(), startKubernetes()]);
  const file = join(pam.workdir, 'kick.md');
  writeFileSync(file, SKILL);
  writeFileSync(join(pam.workdir, 'grow.md'), TWO_TARGETS);
  const procedures = {
    grow: { file: join(pam.workdir, 'grow.md') },
    kick: { file, workdir: pam.workdir },
    'restart-service': {},
  };
  system = await startOnCallSystem({
    config: { procedures, verification: { stable_for: '0s' } },
    kubeconfig: cluster.kubeconfig,
  });
});
beforeEach(() => pam.reset());
afterAll(async () => {
  await system.stop();
  await Promise.all([pam.stop(), cluster.stop()]);
});

async function incidentOf(labels: Record<string, string>) {
  await system.fire({ severity: 'warning', ...labels });
  const { id } = (await system.incidents()).at(-1)!;
  const decided = await eventually(async () => {
    const shown = await system.getIncident(id);
    return shown.decision !== null && shown;
  });
  return {
    ...decided,
    approve: () => system.api('POST', `/api/v1/incidents/${id}/approve`, { planId: decided.plan.id }),
    reaches: (state: string) => eventually(async () => expect((await system.getIncident(id)).state).toBe(state)),
  };
}
const appDown = (host: string, service = host) => incidentOf({ alertname: 'AppDown', service, host });

it('proposes the SOP, runs it once approved, and resolves once its alert clears', async () => {
  const incident = await appDown('gate');
  expect(incident.plan).toMatchObject({ kind: 'sop', descriptions: ['Run the procedure kick (HOST=gate)'] });
  expect([incident.state, incident.decision.requiredRole, pam.calls()]).toEqual(['WAITING_CONFIRM', 'operator', []]);
  expect((await incident.approve()).status).toBe(200);
  await system.clearAlertsAfterFix(incident.id);
  expect(pam.calls()).toEqual(['start-ip@gate', 'verify-ip@gate']);
});

it('has failed when its steps succeed and its alert keeps firing', async () => {
  const incident = await appDown('lobby');
  await incident.approve();
  await system.waitForIncident({ state: 'EXECUTING_SOP', clearBy: expect.any(String) }, incident.id);
  const { stdout } = await runDod(['show', incident.id], {
    env: { DOD_URL: system.url, DOD_TOKEN: system.adminToken },
  });
  expect(stdout).toMatch(/applied, waiting for the alert to clear until \d{4}-/);
  await system.jumpClock(18 * MINUTE_MS + SECOND_MS);
  const run = { status: 'failed', reason: expect.stringContaining('AppDown had not cleared') };
  await system.waitForIncident({ state: 'DOD_NOTIFIED', plan: { run } }, incident.id);
});

it('pages for a different critical alert that joins while it waits for its own to clear', async () => {
  const { id, approve } = await appDown('porch');
  await approve();
  await system.waitForIncident({ clearBy: expect.any(String) }, id);
  const labels = { severity: 'critical', service: 'porch', host: 'porch' };
  await system.fire({ ...labels, alertname: 'AppSlow' });
  await system.fire({ ...labels, alertname: 'DataLoss' });
  const pages = (await system.notifications('page')).filter(({ incidentId }) => incidentId === id);
  expect(pages.at(-1)).toMatchObject({ event: 'alert_joined', reason: expect.stringContaining('DataLoss') });
  await system.actOnIncident('resolve', {}, undefined, id);
});

it("makes no plan of a label that does not match the parameter's pattern", async () => {
  const { plan, decision } = await appDown('--stop-first', 'odd');
  expect([plan, decision.reasons.join()]).toEqual([null, expect.stringContaining('HOST: expected it to match')]);
});

it('goes to a person when it fails, and its approval does not cover the rollback', async () => {
  pam.fail('verify-ip');
  const incident = await appDown('desk');
  await incident.approve();
  await incident.reaches('DOD_NOTIFIED');
  expect((await system.getIncident(incident.id)).history.at(-1).reason).toContain(`dod resume ${incident.plan.id}`);
  expect(pam.calls()).toEqual(['start-ip@desk', 'verify-ip@desk']);
  expect(await createRunClient(system, incident.plan.id).answer('rollback')).toMatchObject({ status: 'failed' });
  expect(pam.calls().slice(2)).toEqual(['rollback-ip@desk']);
});

it('lapses when the skill file has changed since the plan was made', async () => {
  const incident = await appDown('kiosk');
  writeFileSync(join(pam.workdir, 'kick.md'), SKILL.replace('[start-ip, verify-ip]', '[verify-ip, start-ip]'));
  await system.startServices();
  expect((await incident.approve()).status).toBe(409);
  expect(pam.calls()).toEqual([]);
});

it('dry-runs the Kubernetes action of an SOP, which takes an admin', async () => {
  cluster.deploy({ kind: 'Deployment', namespace: 'shop', name: 'cart' } as any);
  const incident = await incidentOf({ alertname: 'GoroutineLeak', namespace: 'shop', deployment: 'cart' });
  expect([incident.plan.actions[0].type, incident.decision.requiredRole, cluster.writes]).toEqual([
    'restart',
    'admin',
    [],
  ]);
  await incident.approve();
  await system.clearAlertsAfterFix(incident.id);
  expect(cluster.writes).toHaveLength(1);
});

it('journals each write, and leaves a later target alone that has changed since the approval', async () => {
  for (const name of ['one', 'two']) cluster.deploy({ namespace: 'queue', name });
  const incident = await incidentOf({ alertname: 'ConsumerLag', namespace: 'queue', deployment: 'one' });
  const hang = cluster.hang(({ writes, path }) => writes && path.endsWith('/one'), 'after');
  await incident.approve();
  await eventually(() => expect(hang.held()).toBe(1));
  cluster.patch('Deployment', 'queue', 'two', { spec: { replicas: 9 } });
  hang.release();

  const run = { status: 'failed', reason: expect.stringContaining('Someone else changed Deployment queue/two') };
  await system.waitForIncident({ plan: { run } }, incident.id);
  expect(cluster.get('Deployment', 'queue', 'two').spec.replicas).toBe(9);
  const entries = await system.store.query((db) =>
    db.select().from(journal).where(eq(journal.runId, incident.plan.id)).orderBy(journal.id),
  );
  expect(entries.map(({ phase }) => phase)).toEqual(['intent', 'written', 'applied', 'failed', 'ended']);
});

it('runs for a team that has left shadow while the others have not', async () => {
  const teams = [{ name: 'shop', namespaces: ['shop'], autonomy: 'approve' }];
  const config = {
    autonomy: 'shadow',
    teams,
    procedures: { 'restart-service': {} },
    verification: { stable_for: '0s' },
  };
  await system.stop();
  system = await startOnCallSystem({ config, kubeconfig: cluster.kubeconfig });
  cluster.deploy({ namespace: 'shop', name: 'till' });
  const incident = await incidentOf({ alertname: 'GoroutineLeak', namespace: 'shop', deployment: 'till' });
  await incident.approve();
  await system.clearAlertsAfterFix(incident.id);
  expect(cluster.writes.at(-1)?.path).toMatch(/till$/);
});
