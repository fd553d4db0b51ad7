// Follows an alert through every service, at each level of risk.
import { MINUTE_MS, SECOND_MS } from '@dod/runtime';
import { diagnoses } from '@dod/store';
import { afterEach, describe, expect, it } from '@jest/globals';
import { sql } from 'drizzle-orm';
import { eventually, type OnCallSystem, startOnCallSystem } from '../harness/index.ts';
import { type Kubernetes, startKubernetes } from '../stand-ins/kubernetes.ts';
import { startWebhookReceiver } from '../stand-ins/webhook-receiver.ts';

let system: OnCallSystem;
let cluster: Kubernetes;
let receiver: Awaited<ReturnType<typeof startWebhookReceiver>>;

afterEach(async () => {
  await system.stop();
  await Promise.all([cluster.stop(), receiver.stop()]);
});

const cart = { namespace: 'shop', name: 'cart' };
const rolloutStuckAlert = {
  alertname: 'KubeDeploymentRolloutStuck',
  severity: 'warning',
  namespace: 'shop',
  deployment: 'cart',
};
const rollBack = {
  name: 'roll back crashes',
  conditions: [{ field: 'cause', value: 'app-error' }],
  action: 'rollback',
};
const trusted = (autonomy: string) => ({
  teams: [{ name: 'shop', namespaces: ['shop'], autonomy, auto_resolve_rules: [rollBack] }],
});
const development = { clusters: [{ name: 'lab', environment: 'development' }] };

async function setUp(config: object = {}, services?: any[]) {
  let now = () => new Date();
  [cluster, receiver] = await Promise.all([startKubernetes({ clock: () => now() }), startWebhookReceiver()]);
  const webhooks = [receiver.webhook];
  system = await startOnCallSystem({
    services,
    kubeconfig: cluster.kubeconfig,
    config: { webhooks, verification: { stable_for: '0s' }, ...config },
  });
  now = system.clock.now;
}

async function badRollout(config?: object, alert = rolloutStuckAlert) {
  await setUp(config);
  cluster.badRollout(cart);
  await system.fire(alert);
}

const image = () => cluster.get('Deployment', 'shop', 'cart').spec.template.spec.containers[0].image;
const path = ({ history }: any) => history.filter(({ from, to }: any) => from !== to).map(({ to }: any) => to);
const audit = async () => (await system.api('GET', '/api/v1/audit')).body.items.toReversed();
const cardDelivered = () => eventually(async () => (await system.incidents())[0]!.consentAt !== null);

describe('low risk', () => {
  const config = { ...trusted('low'), ...development };

  it('is fixed and verified with nobody disturbed', async () => {
    await badRollout(config);
    await system.clearAlertsAfterFix();
    const incident = await system.waitForIncident({
      state: 'RESOLVED',
      decision: { action: 'auto_resolve', riskLevel: 'low' },
    });
    expect(path(incident)).toEqual(['NEW', 'ANALYZING', 'AUTO_RESOLVING', 'RESOLVED']);
    expect(image()).toBe('cart:1');
    expect(await system.notifications('page')).toEqual([]);
  });

  it('has failed if its pods are healthy and its alert does not clear', async () => {
    await badRollout(config);
    await system.waitForIncident({ clearBy: expect.any(String), plan: { run: { status: 'running' } } });
    expect((await system.notifications()).at(-1)?.reason).toMatch(/^Applied, waiting for the alert to clear/);
    await system.passTime(17 * MINUTE_MS);
    expect((await system.getIncident()).state).toBe('AUTO_RESOLVING');
    await system.passTime(MINUTE_MS + SECOND_MS);
    const { history } = await system.waitForIncident({ state: 'DOD_NOTIFIED', clearBy: null, plan: { kind: 'undo' } });
    expect(history.find(({ event }: any) => event === 'run_failed').reason).toMatch(/RolloutStuck had not cleared/);
    expect(await system.notifications('page')).toHaveLength(1);
  });

  it('waits for a person while the agent is paused', async () => {
    await setUp(config);
    await system.api('POST', '/api/v1/pause', { paused: true });
    cluster.badRollout(cart);
    await system.fire(rolloutStuckAlert);
    await system.waitForIncident({
      state: 'WAITING_CONFIRM',
      decision: { reasons: expect.arrayContaining([expect.stringMatching(/paused/)]) },
    });
    expect(cluster.writes).toEqual([]);
  });

  it('spends no more than its budget, however many copies decide at once', async () => {
    await setUp({ ...config, unattended: { changes_per_hour: 2 } });
    await system.addCopy();
    const names = ['a', 'b', 'c', 'd', 'e'];
    for (const name of names) cluster.badRollout({ ...cart, name });
    await Promise.all(names.map((deployment) => system.fire({ ...rolloutStuckAlert, deployment })));
    const expected = ['AUTO_RESOLVING', 'AUTO_RESOLVING', 'WAITING_CONFIRM', 'WAITING_CONFIRM', 'WAITING_CONFIRM'];
    await eventually(async () => expect((await system.incidents()).map(({ state }) => state).sort()).toEqual(expected));
    await eventually(() => expect(cluster.writes).toHaveLength(2));
  });

  it('is only recorded in shadow', async () => {
    await badRollout({ ...trusted('shadow'), ...development }, { ...rolloutStuckAlert, severity: 'critical' });
    const { plan } = await system.waitForIncident({ decision: { autonomy: 'shadow' } });
    expect((await system.actOnIncident('approve', { planId: plan.id })).status).toBe(409);
    expect([cluster.writes, await system.notifications()]).toEqual([[], []]);
  });
});

describe('medium risk', () => {
  it('runs 30 s after its card was delivered', async () => {
    await badRollout(trusted('medium'));
    await cardDelivered();
    await system.passTime(20 * SECOND_MS);
    expect(cluster.writes).toEqual([]);
    await system.passTime(10 * SECOND_MS);
    await system.clearAlertsAfterFix();
    const incident = await system.waitForIncident({
      state: 'RESOLVED',
      decision: { action: 'await_consent', riskLevel: 'medium' },
    });
    expect(path(incident)).toEqual(['NEW', 'ANALYZING', 'WAITING_CONFIRM', 'AUTO_RESOLVING', 'RESOLVED']);
  });

  it.each([
    ['someone objects', () => system.actOnIncident('reject', { reason: 'Not now.' })],
    ['the agent is paused meanwhile', () => system.api('POST', '/api/v1/pause', { paused: true })],
    ['the deadline fires late', () => system.jumpClock(2 * MINUTE_MS)],
    ['the services were down meanwhile', () => system.startServices()],
  ])('does not run when %s', async (_name, interrupt) => {
    await badRollout(trusted('medium'));
    await cardDelivered();
    await interrupt();
    await system.passTime(2 * MINUTE_MS);
    expect((await system.incidents())[0]).toMatchObject({
      writeStarted: false,
      planStatus: expect.not.stringMatching('consent'),
    });
    expect(cluster.writes).toEqual([]);
  });

  it('stops counting down as soon as someone pauses', async () => {
    await badRollout(trusted('medium'));
    await cardDelivered();
    await system.api('POST', '/api/v1/pause', { paused: true });
    expect(await system.getIncident()).toMatchObject({ planStatus: 'awaits_approval', consentAt: null });
  });

  it('does not run while its card cannot be delivered', async () => {
    await badRollout({ ...trusted('medium'), webhooks: [] });
    await system.passTime(5 * MINUTE_MS);
    expect(await system.getIncident()).toMatchObject({
      state: 'WAITING_CONFIRM',
      decision: { action: 'await_consent' },
    });
  });
});

describe('high risk', () => {
  it('waits for an admin, and the audit log shows each attempt', async () => {
    await badRollout({ autonomy: 'medium' });
    const { plan, diagnosis } = await system.waitForIncident({
      state: 'WAITING_CONFIRM',
      decision: { riskLevel: 'high', requiredRole: 'admin' },
    });
    expect(diagnosis.findings[0]).toMatchObject({ cause: 'app-error', rootCause: expect.stringContaining('nil map') });

    const approve = async (planId: string, token?: string) =>
      (await system.actOnIncident('approve', { planId }, token)).status;
    expect(await approve(plan.id, await system.token('reader', 'viewer'))).toBe(403);
    expect(await approve(plan.id, await system.token('helper', 'operator'))).toBe(403);
    expect(await approve('plan-of-yesterday')).toBe(409);
    expect(cluster.writes).toEqual([]);

    expect(await approve(plan.id)).toBe(200);
    expect(path(await system.clearAlertsAfterFix())).toEqual([
      'NEW',
      'ANALYZING',
      'WAITING_CONFIRM',
      'AUTO_RESOLVING',
      'RESOLVED',
    ]);
    expect(await approve(plan.id)).toBe(409);
    const attempts = (await audit()).filter(({ action }: any) => action === 'plan.approve');
    expect(attempts.map(({ actor, result }: any) => `${actor} ${result}`)).toEqual([
      'reader refused',
      'helper refused',
      'admin refused',
      'admin ok',
      'admin refused',
    ]);
  });

  it('can be approved by the operator on duty for the team', async () => {
    await badRollout({ teams: [{ name: 'shop', namespaces: ['shop'], rota: { members: ['oncall@example.com'] } }] });
    const { plan } = await system.waitForIncident({ state: 'WAITING_CONFIRM' });
    expect(
      (await system.actOnIncident('approve', { planId: plan.id }, await system.token('oncall@example.com', 'operator')))
        .status,
    ).toBe(200);
  });

  it('can be approved by whoever covers the shift, and no longer by the person they replace', async () => {
    await badRollout({ teams: [{ name: 'shop', namespaces: ['shop'], rota: { members: ['oncall@example.com'] } }] });
    const { plan } = await system.waitForIncident({ state: 'WAITING_CONFIRM' });
    await system.api('POST', '/api/v1/oncall/overrides', { email: 'cover@example.com', duration: '1h' });
    const approveAs = async (name: string) =>
      (await system.actOnIncident('approve', { planId: plan.id }, await system.token(name, 'operator'))).status;
    expect([await approveAs('oncall@example.com'), await approveAs('cover@example.com')]).toEqual([403, 200]);
  });

  it('is what a waiting medium-risk plan becomes when its incident turns critical', async () => {
    await badRollout(trusted('approve'));
    const { plan } = await system.waitForIncident({ decision: { requiredRole: 'operator' } });
    await system.fire({ ...rolloutStuckAlert, severity: 'critical' });
    await system.waitForIncident({ plan: { id: plan.id }, decision: { riskLevel: 'high', requiredRole: 'admin' } });
    expect(
      (await system.actOnIncident('approve', { planId: plan.id }, await system.token('helper', 'operator'))).status,
    ).toBe(403);
  });

  it('is not offered again once rejected', async () => {
    await badRollout();
    await system.actOnIncident('reject');
    await system.fire({ ...rolloutStuckAlert, alertname: 'KubeDeploymentReplicasMismatch' });
    await system.passTime(MINUTE_MS);
    expect(await system.getIncident()).toMatchObject({ state: 'DOD_NOTIFIED', plan: { status: 'rejected' } });
  });

  it('lapses when someone else changes the target first', async () => {
    await badRollout();
    const { plan } = await system.waitForIncident({ state: 'WAITING_CONFIRM' });
    cluster.deploy({ ...cart, image: 'cart:3' });
    expect(await system.actOnIncident('approve', { planId: plan.id })).toMatchObject({ status: 409 });
    await system.waitForIncident({ state: 'DOD_NOTIFIED', plan: { status: 'lapsed' }, diagnosis: { findings: [] } });
    expect(image()).toBe('cart:3');
  });
});

describe('critical', () => {
  it('pages before any diagnosis, and the plan follows', async () => {
    await setUp();
    cluster.badRollout(cart);
    const slow = cluster.hang();
    await system.api('POST', '/webhook/alertmanager', {
      alerts: [{ status: 'firing', labels: { ...rolloutStuckAlert, severity: 'critical' } }],
    });
    await eventually(() => expect(receiver.messages).toMatchObject([{ kind: 'page' }]));
    slow.release();

    const { plan } = await system.waitForIncident({ state: 'DOD_NOTIFIED', plan: { status: 'proposed' } });
    await system.passTime(10 * MINUTE_MS);
    await system.actOnIncident('approve', { planId: plan.id });
    expect(path(await system.clearAlertsAfterFix())).toEqual([
      'NEW',
      'ANALYZING',
      'DOD_NOTIFIED',
      'EVENT_CREATED',
      'AUTO_RESOLVING',
      'RESOLVED',
    ]);
  });

  it('is what a warning becomes when a production workload has nothing ready', async () => {
    await setUp();
    cluster.badRollout({ ...cart, strategy: 'Recreate' });
    await system.fire(rolloutStuckAlert);
    await system.waitForIncident({ state: 'DOD_NOTIFIED', severity: 'critical', plan: { status: 'proposed' } });
    expect(await system.notifications('page')).toMatchObject([
      { reason: expect.stringMatching(/nothing ready/), planId: expect.any(String) },
    ]);
  });
});

describe('time-outs', () => {
  it('hand an incident to a person when diagnose is down, and the diagnosis follows', async () => {
    await setUp({}, ['ingest', 'correlate', 'safety-audit', 'executor', 'console']);
    cluster.badRollout(cart);
    await system.api('POST', '/webhook/alertmanager', { alerts: [{ status: 'firing', labels: rolloutStuckAlert }] });
    await system.waitForIncident({ state: 'ANALYZING' });
    system.clock.advance(30 * SECOND_MS);
    expect(path(await system.waitForIncident({ state: 'DOD_NOTIFIED' }))).toEqual([
      'NEW',
      'ANALYZING',
      'FAILED',
      'DOD_NOTIFIED',
    ]);
    await system.addCopy(['diagnose']);
    await system.waitForIncident({ plan: { status: 'proposed' } });
  });

  it('escalate a plan that nobody answers, across a restart, and never run it', async () => {
    await badRollout();
    await system.startServices();
    await system.passTime(31 * MINUTE_MS);
    expect((await system.notifications()).map(({ kind, event }) => `${kind} ${event}`)).toEqual([
      'card analyze',
      'card propose',
      'card reminder',
      'card escalate',
      'page no_response',
    ]);
    expect(cluster.writes).toEqual([]);
  });
});

describe('recovery from failure', () => {
  it('sends the diagnosis while the executor is down, and the plan when it is back', async () => {
    await setUp({}, ['ingest', 'correlate', 'diagnose', 'safety-audit', 'notifier', 'console']);
    cluster.badRollout(cart);
    await system.fire(rolloutStuckAlert);
    await system.waitForIncident({
      state: 'DOD_NOTIFIED',
      plan: null,
      diagnosis: { findings: [{ cause: 'app-error' }] },
    });
    await system.passTime(MINUTE_MS);
    expect(await system.notifications()).toHaveLength(2);
    await system.addCopy(['executor']);
    await system.passTime(30 * SECOND_MS);
    await system.waitForIncident({ plan: { status: 'proposed' } });
  });

  it('pages when a fix does not help, and offers the undo', async () => {
    await setUp({ verification: { timeout: '20s', stable_for: '0s' } });
    cluster.outOfMemory({ ...cart, needsMi: 4000 });
    await system.fire(rolloutStuckAlert);
    const fix = (await system.waitForIncident({ plan: { actions: [{ type: 'set_resources' }] } })).plan;
    await system.actOnIncident('approve', { planId: fix.id });
    await eventually(() => cluster.writes.length === 1);
    await system.passTime(25 * SECOND_MS);

    const undo = (await system.waitForIncident({ state: 'DOD_NOTIFIED', plan: { kind: 'undo', status: 'proposed' } }))
      .plan;
    expect((await system.notifications('page')).at(-1)).toMatchObject({ event: 'run_failed' });
    await system.actOnIncident('approve', { planId: undo.id });
    await eventually(() =>
      expect(cluster.get('Deployment', 'shop', 'cart').spec.template.spec.containers[0].resources.limits.memory).toBe(
        '64Mi',
      ),
    );
    await system.waitForIncident({ state: 'DOD_NOTIFIED' });
  });

  it('stays open when the alerts resolve and the fault does not, and resolves once it does', async () => {
    await badRollout();
    await system.resolve(rolloutStuckAlert);
    await system.waitForIncident({
      state: 'WAITING_CONFIRM',
      signalLost: false,
      history: expect.arrayContaining([expect.objectContaining({ event: 'alerts_ended' })]),
    });
    cluster.deploy({ ...cart, image: 'cart:3' });
    await system.passTime(30 * SECOND_MS);
    await system.waitForIncident({ state: 'RESOLVED', plan: { status: 'lapsed' } });
    expect(cluster.writes).toEqual([]);
  });
});

describe('two incidents with one root cause', () => {
  /** The first incident's cause has this confidence when the second one opens. */
  async function openBoth(confidence: number) {
    await badRollout();
    await system.waitForIncident({ state: 'WAITING_CONFIRM' });
    const report = sql`jsonb_set(report, '{findings,0,confidence}', ${String(confidence)}::text::jsonb)`;
    await system.store.query((db) => db.update(diagnoses).set({ report }));
    const spec = { selector: { app: 'cart' }, ports: [{ port: 80 }] };
    cluster.put({ apiVersion: 'v1', kind: 'Service', metadata: { namespace: 'shop', name: 'basket' }, spec });
    await system.fire({ alertname: 'TargetDown', severity: 'critical', namespace: 'shop', service: 'basket' });
  }

  it('are not linked when the first cause is a guess', async () => {
    await openBoth(0.79);
    const second = await system.waitForIncident({ decision: expect.anything() }, 'INC-2');
    expect(second).toMatchObject({ parentId: null, diagnosis: { findings: [{ cause: 'app-error' }] } });
  });

  it('have one plan, and the linked one is looked at again when its parent ends', async () => {
    await openBoth(0.8);
    await system.waitForIncident({ parentId: 'INC-1', plan: null }, 'INC-2');
    const { plan } = await system.waitForIncident({ severity: 'critical' });

    await system.actOnIncident('approve', { planId: plan.id });
    await system.clearAlertsAfterFix();
    await system.waitForIncident({ parentId: null, state: 'DOD_NOTIFIED', diagnosis: { findings: [] } }, 'INC-2');
    expect(cluster.writes).toHaveLength(1);
  });
});
