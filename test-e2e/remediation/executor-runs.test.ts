import { planApprovedTask } from '@dod/events';
import { MINUTE_MS, untranslatedText } from '@dod/runtime';
import { SIMULATED_NODE_NAME } from '@dod/simulator';
import { applyIncidentSignals, leases, markDatabaseRestored, plans, runs, writeSetting } from '@dod/store';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { eq } from 'drizzle-orm';
import { eventually, type System, startSystem } from '../harness/index.ts';
import { type ProposedPlan, proposePlan } from '../harness/plans.ts';
import { type Kubernetes, startKubernetes } from '../stand-ins/kubernetes.ts';

let cluster: Kubernetes;
let system: System;
let apps = 0;

beforeAll(async () => {
  cluster = await startKubernetes();
  const config = { verification: { stable_for: '0s' } };
  system = await startSystem({ config, services: ['executor'], kubeconfig: cluster.kubeconfig });
});
afterAll(async () => {
  await system.stop();
  await cluster.stop();
});

/** A Deployment of this test's own, rolled to a revision that crashes. */
function brokenApp() {
  const place = { namespace: 'shop', name: `app-${++apps}` };
  cluster.badRollout({ ...place, memory: '64Mi' });
  const target = { kind: 'Deployment', ...place };
  const isOurs = ({ path }) => path.endsWith(`/${place.name}`);
  return {
    ...place,
    target,
    rollback: { type: 'rollback', target, toRevision: 1 },
    isOurs,
    isWrite: (request) => request.writes && isOurs(request),
    writes: () => cluster.writes.filter(isOurs),
    live: () => cluster.get('Deployment', 'shop', place.name),
    patch: (patch) => cluster.patch('Deployment', 'shop', place.name, patch),
  };
}

async function waitForRunEnd(plan: ProposedPlan) {
  await eventually(async () => expect(await plan.ended()).toBeDefined());
  return (await plan.ended())!;
}

async function run(plan: ProposedPlan, options?) {
  await plan.approve(options);
  return waitForRunEnd(plan);
}

/** Approves, and returns when the plan's write is held at the API server. */
async function runUntilWrite(plan: ProposedPlan, app, stage: 'before' | 'after') {
  const hang = cluster.hang(app.isWrite, stage);
  await plan.approve();
  await eventually(() => expect(hang.held()).toBe(1));
  return hang;
}

const phases = async (plan: ProposedPlan) => (await plan.journal()).map(({ phase }) => phase);

describe('an approved plan', () => {
  it('that only cordons a node hands its incident to a person', async () => {
    const target = { kind: 'Node', name: SIMULATED_NODE_NAME };
    const plan = await proposePlan(system, [{ type: 'cordon', target }]);
    expect(await run(plan)).toMatchObject({ status: 'verified' });
    expect(await plan.incident()).toMatchObject({ state: 'DOD_NOTIFIED', resolution: null });

    const cure = await proposePlan(system, [{ type: 'uncordon', target }]);
    await run(cure);
    expect(await cure.incident()).toMatchObject({ state: 'RESOLVED' });
  });

  it('is applied under preconditions, verified, journalled, audited and counted', async () => {
    const app = brokenApp();
    const { uid, resourceVersion } = app.live().metadata;
    const plan = await proposePlan(system, [app.rollback]);

    expect(await run(plan)).toMatchObject({ status: 'verified' });
    expect(app.writes()).toMatchObject([{ body: { metadata: { uid, resourceVersion } } }]);
    expect(app.live().spec.template.spec.containers[0].image).toBe(`${app.name}:1`);
    expect(await plan.incident()).toMatchObject({ state: 'RESOLVED', resolution: 'verified' });
    expect(await phases(plan)).toEqual(['intent', 'applied']);
    expect((await plan.audit()).map(({ action }) => action)).toEqual([
      'run.start',
      'action.start',
      'action.apply',
      'run.end',
    ]);
    expect(await system.metrics.registry.metrics()).toContain('tool="rollback",status="success"');
    expect(await system.store.query((db) => db.$count(leases))).toBe(0);
  });

  it('runs when its message is lost', async () => {
    const plan = await proposePlan(system, [brokenApp().rollback]);
    expect(await run(plan, { announced: false })).toMatchObject({ status: 'verified' });
  });

  it('runs once on two copies', async () => {
    const second = await system.addCopy();
    const several = [brokenApp(), brokenApp(), brokenApp(), brokenApp()];
    const proposed = await Promise.all(several.map((app) => proposePlan(system, [app.rollback])));
    await Promise.all(proposed.map((plan) => run(plan)));
    await second.stop();
    expect(several.map((app) => app.writes().length)).toEqual([1, 1, 1, 1]);
    for (const plan of proposed) expect(await phases(plan)).toEqual(['intent', 'applied']);
  });

  it('waits for another run on its target, and then finds the target changed', async () => {
    const app = brokenApp();
    const [first, second] = [await proposePlan(system, [app.rollback]), await proposePlan(system, [app.rollback])];
    const hang = await runUntilWrite(first, app, 'before');
    await second.approve();
    await run(await proposePlan(system, [brokenApp().rollback]));
    expect(await second.audit()).toEqual([]);

    hang.release();
    expect([await waitForRunEnd(first), await waitForRunEnd(second)]).toMatchObject([
      { status: 'verified' },
      { status: 'lapsed' },
    ]);
  });

  it('is tried again when only the status moved under it', async () => {
    const app = brokenApp();
    const plan = await proposePlan(system, [app.rollback]);
    const hang = await runUntilWrite(plan, app, 'before');
    app.patch({ status: { collisionCount: 1 } });
    hang.release();
    expect(await waitForRunEnd(plan)).toMatchObject({ status: 'verified' });
    expect(await phases(plan)).toEqual(['intent', 'failed', 'intent', 'applied']);
  });
});

describe('nothing is written', () => {
  it('for a message without an approval', async () => {
    const app = brokenApp();
    const { planId, incidentId } = await proposePlan(system, [app.rollback]);
    await system.bus.publish(planApprovedTask, 'critical', [{ planId, incidentId }]);
    await run(await proposePlan(system, [brokenApp().rollback]));
    expect(await system.store.query((db) => db.$count(runs, eq(runs.planId, planId)))).toBe(0);
    expect(app.writes()).toEqual([]);
  });

  it.each([
    [
      'its fields were changed',
      /Someone else changed/,
      (app) => cluster.deploy({ namespace: 'shop', name: app.name, image: 'hotfix' }),
    ],
    [
      'its target was created again',
      /created again/,
      (app) => {
        cluster.remove('Deployment', 'shop', app.name);
        cluster.badRollout({ namespace: 'shop', name: app.name, memory: '64Mi' });
      },
    ],
    ['its target has gone', /does not exist/, (app) => cluster.remove('Deployment', 'shop', app.name)],
    [
      'the stored plan was edited',
      /not the one that was approved/,
      (app, { planId }) => {
        const actions = [{ type: 'scale', target: app.target, replicas: 0 }];
        return system.store.query((db) => db.update(plans).set({ actions }).where(eq(plans.id, planId)));
      },
    ],
  ])('when %s', async (_what, reason, meddle) => {
    const [untouched, app] = [brokenApp(), brokenApp()];
    const plan = await proposePlan(system, [untouched.rollback, app.rollback]);
    await meddle(app, plan);
    expect(await run(plan)).toMatchObject({ status: 'lapsed', reason: expect.stringMatching(reason) });
    expect([...untouched.writes(), ...app.writes()]).toEqual([]);
    expect(await plan.incident()).toMatchObject({ state: 'DOD_NOTIFIED', pending: 'diagnosis', writeStarted: false });
  });

  it('over a change that comes between the check and the write', async () => {
    const app = brokenApp();
    const plan = await proposePlan(system, [app.rollback]);
    const hang = await runUntilWrite(plan, app, 'before');
    cluster.deploy({ namespace: 'shop', name: app.name, image: 'hotfix' });
    hang.release();
    expect(await waitForRunEnd(plan)).toMatchObject({ status: 'lapsed' });
    expect(app.writes()).toEqual([]);
  });

  it.each([
    [
      'the incident was resolved',
      'cancelled',
      (plan) =>
        system.store.transaction((tx) =>
          applyIncidentSignals(tx, plan.incidentId, {
            type: 'resolved',
            actor: 'oncall@example.com',
            reason: untranslatedText('Done.'),
          }),
        ),
    ],
    ['the approval grew old', 'lapsed', () => system.clock.advance(6 * MINUTE_MS)],
  ])('when %s while the executor was away', async (_what, status, meanwhile) => {
    const app = brokenApp();
    const plan = await proposePlan(system, [app.rollback]);
    await system.stopServices();
    await plan.approve();
    await meanwhile(plan);
    await system.startServices();
    expect(await waitForRunEnd(plan)).toMatchObject({ status });
    expect(app.writes()).toEqual([]);
  });

  it('under an approval that was restored from a backup', async () => {
    const app = brokenApp();
    const plan = await proposePlan(system, [app.rollback]);
    await system.stopServices();
    await plan.approve();
    await markDatabaseRestored(system.databaseUrl, system.clock.now());
    await system.startServices();
    expect(await waitForRunEnd(plan)).toMatchObject({ status: 'lapsed', reason: expect.stringContaining('restored') });
    expect(app.writes()).toEqual([]);
  });

  it('unattended during a pause, while a person can still approve', async () => {
    const pause = (paused) =>
      system.store.query((db) => writeSetting(db, 'pause', { paused, by: 'oncall@example.com', at: '' }));
    const app = brokenApp();
    await pause(true);
    const unattended = await run(await proposePlan(system, [app.rollback]), { unattended: true });
    expect(unattended).toMatchObject({ status: 'lapsed', reason: expect.stringContaining('paused') });
    expect(app.writes()).toEqual([]);
    expect(await run(await proposePlan(system, [app.rollback]))).toMatchObject({ status: 'verified' });
    await pause(false);
  });

  it('in shadow mode', async () => {
    const shadow = await startSystem({
      config: { autonomy: 'shadow' },
      services: ['executor'],
      kubeconfig: cluster.kubeconfig,
    });
    const app = brokenApp();
    const ended = await run(await proposePlan(shadow, [app.rollback])).finally(shadow.stop);
    expect(ended).toMatchObject({ status: 'lapsed', reason: expect.stringContaining('shadow') });
    expect(app.writes()).toEqual([]);
  });
});

describe('an interrupted run', () => {
  /** Stops the executor with its write unanswered. A write that was held before the server is lost. */
  async function interrupt(plan: ProposedPlan, app, stage: 'before' | 'after') {
    const hang = await runUntilWrite(plan, app, stage);
    await system.stopServices();
    hang.drop();
    expect(await phases(plan)).toEqual(['intent']);
  }

  it('is handed over at shutdown, with no wait for its lease', async () => {
    const app = brokenApp();
    const plan = await proposePlan(system, [app.rollback]);
    await interrupt(plan, app, 'after');
    expect(await system.store.query((db) => db.select().from(leases))).toMatchObject([{ expiresAt: new Date(0) }]);
    await system.startServices();
    expect(await waitForRunEnd(plan)).toMatchObject({ status: 'verified' });
    expect(app.writes()).toHaveLength(1);
  });

  it.each([
    ['repeats a rollback', { type: 'rollback', toRevision: 1 }, 'verified', 1],
    ['leaves a restart to a person', { type: 'restart' }, 'failed', 0],
  ])('%s when the outcome cannot be told', async (_what, action, status, writes) => {
    const app = brokenApp();
    const plan = await proposePlan(system, [{ ...action, target: app.target }]);
    await interrupt(plan, app, 'before');
    app.patch({ spec: { replicas: 3 } });
    await system.startServices();
    expect(await waitForRunEnd(plan)).toMatchObject({ status });
    expect(app.writes()).toHaveLength(writes);
  });

  it.each([
    ['waits out an outage of the cluster', (restore) => restore(), 'verified'],
    ['gives up on a cluster that stays away', () => system.clock.advance(6 * MINUTE_MS), 'failed'],
  ])('%s', async (_what, then, status) => {
    const app = brokenApp();
    const plan = await proposePlan(system, [app.rollback]);
    const restore = cluster.fail(app.isOurs);
    await plan.approve();
    await eventually(() =>
      expect(system.logs).toContainEqual(expect.objectContaining({ plan: plan.planId, msg: 'the run met a setback' })),
    );
    then(restore);
    expect(await waitForRunEnd(plan)).toMatchObject({ status });
  });
});

describe('a fix that does not help', () => {
  it('escalates, offers the undo in reverse order, and can be undone', async () => {
    const { target, live, name } = brokenApp();
    const plan = await proposePlan(system, [
      { type: 'scale', target, replicas: 3 },
      { type: 'set_resources', target, container: 'app', limits: { memory: '128Mi', cpu: '1' } },
    ]);
    expect(await run(plan)).toMatchObject({ status: 'failed', reason: expect.stringContaining(`Pod ${name}`) });
    const actions = [{ limits: { memory: '64Mi', cpu: null } }, { type: 'scale', replicas: 2 }];
    expect(await plan.incident()).toMatchObject({
      state: 'DOD_NOTIFIED',
      pending: 'decision',
      proposal: { kind: 'undo', actions },
    });

    expect(await run(await plan.proposeUndo())).toMatchObject({ status: 'undone' });
    expect(live().spec.replicas).toBe(2);
    expect(live().spec.template.spec.containers[0].resources).toEqual({ limits: { memory: '64Mi' } });
    expect(await plan.incident()).toMatchObject({ state: 'DOD_NOTIFIED', pending: null });
  });

  it('offers to undo the steps before one that is refused', async () => {
    const [first, second] = [brokenApp(), brokenApp()];
    const plan = await proposePlan(system, [first.rollback, second.rollback]);
    cluster.fail(second.isWrite, 400, 'admission webhook denied postgres://app:hunter2@db/shop');
    expect(await run(plan)).toMatchObject({
      status: 'failed',
      reason: expect.stringMatching(/webhook denied.*1 of the plan's 2/),
    });
    expect((await plan.incident()).proposal).toEqual({ kind: 'undo', actions: [{ ...first.rollback, toRevision: 2 }] });
    expect(JSON.stringify([await plan.ended(), await plan.journal(), await plan.audit(), system.logs])).not.toContain(
      'hunter2',
    );
  });

  it.each([
    ['fails when the time is up', () => system.clock.advance(3 * MINUTE_MS), /not verified within 3m/, 'undo'],
    [
      "takes no credit for someone else's fix",
      ({ name }) => cluster.deploy({ namespace: 'shop', name, image: 'hotfix' }),
      /Someone else changed/,
      undefined,
    ],
  ])('%s', async (_what, then, reason, offer) => {
    const app = brokenApp();
    cluster.setImageBehaviour(`${app.name}:1`, { unready: true });
    const plan = await proposePlan(system, [app.rollback]);
    await plan.approve();
    await eventually(async () => expect(await phases(plan)).toContain('applied'));
    then(app);
    expect(await waitForRunEnd(plan)).toMatchObject({ status: 'failed', reason: expect.stringMatching(reason) });
    expect((await plan.incident()).proposal?.kind).toBe(offer);
  });
});
