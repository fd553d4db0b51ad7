import { configSchema } from '@dod/config';
import { untranslatedText } from '@dod/runtime';
import { describe, expect, it } from '@jest/globals';
import { type DecisionInput, decideIncidentAction, mayApprove } from './index.ts';

const NOW = new Date('2027-03-02T10:00:00Z');
const target = { kind: 'Deployment', namespace: 'shop', name: 'cart' } as const;
const finding = {
  cause: 'app-error',
  foundBy: 'code' as const,
  confidence: 0.95,
  outage: false,
  affects: [],
  resource: target,
};

function planOf(action: object, preview: object = {}, kind = 'fix'): any {
  return {
    kind,
    actions: [{ target, ...action }],
    previews: [{ uid: 'u', priors: {}, diff: [], reduces: false, undoable: true, overwrittenBy: [], ...preview }],
  };
}
const rollback = planOf({ type: 'rollback', toRevision: 1 });

const rule = { name: 'roll back crashes', conditions: [{ field: 'cause', value: 'app-error' }], action: 'rollback' };
const shop = { name: 'shop', namespaces: ['shop'], auto_resolve_rules: [rule] };
const development = [{ name: 'lab', environment: 'development' }];
/** As free as it gets: the plan runs unattended unless a test adds a reason why not. */
const trusting = { autonomy: 'medium', clusters: development, teams: [shop] };

function outcome(config: object, input: Partial<DecisionInput> = {}) {
  return decideIncidentAction(configSchema.parse({ time_zone: 'UTC', ...config }), {
    now: NOW,
    cluster: '',
    namespace: 'shop',
    routedTeam: null,
    severity: 'warning',
    alerts: [{ name: 'KubePodCrashLooping', labels: { namespace: 'shop' } }],
    finding,
    plan: rollback,
    fixes: { verified: 0, failed: 0 },
    holds: [],
    spent: { onTargetToday: 0, lastHour: 0 },
    ...input,
  });
}
const decision = (config: object, input?: Partial<DecisionInput>) => outcome(config, input).decision;
const labelled = (...labelSets: Record<string, string>[]) => ({
  alerts: labelSets.map((labels) => ({ name: 'Alert', labels })),
});

it('counts the restarts of an update_config, which a rule for update_config alone does not lower', () => {
  const config = { ...trusting, teams: [{ ...shop, auto_resolve_rules: [{ ...rule, action: 'update_config' }] }] };
  const restarts = ['a', 'b', 'c', 'd'].map((name) => ({ ...target, name }));
  const plain = decision(config, { plan: planOf({ type: 'update_config' }) });
  const restarting = decision(config, { plan: planOf({ type: 'update_config', restart: true }, { restarts }) });
  expect([plain.floor, restarting.floor, restarting.action]).toEqual(['low', 'high', 'await_approval']);
  expect(restarting.riskScore).toBeGreaterThan(plain.riskScore);
});

describe('the risk score', () => {
  it('is the sum of five weighted factors', () => {
    const { riskScore, factors } = decision({});
    expect(factors.map(({ name, weight, contribution }) => [name, weight, contribution])).toEqual([
      ['environment', 0.3, 30],
      ['severity', 0.25, 10],
      ['impact_scope', 0.2, 4],
      ['historical_pattern', 0.15, 7.5],
      ['time_factor', 0.1, 3],
    ]);
    expect(riskScore).toBe(54.5);
  });

  it.each([
    ['a warning in development', { clusters: development }, {}, 27.5, 'low'],
    ['a fault that was fixed before', {}, { fixes: { verified: 2, failed: 0 } }, 48.5, 'medium'],
    ['a fault whose fix failed', {}, { fixes: { verified: 0, failed: 1 } }, 62, 'high'],
    ['a critical alert', {}, { severity: 'critical' }, 69.5, 'high'],
    [
      'two markets at peak time',
      { peak_hours: [{ from: '09:00', to: '12:00' }] },
      { severity: 'critical', ...labelled({ market: 'sg' }, { market: 'id' }) },
      92.5,
      'critical',
    ],
    ["a team's own thresholds", { teams: [{ ...shop, risk_thresholds: { low_to_medium: 54.5 } }] }, {}, 54.5, 'low'],
  ] as const)('of %s', (_name, config, input, riskScore, riskLevel) => {
    expect(decision(config, { ...input, plan: undefined })).toMatchObject({ riskScore, riskLevel });
  });
});

describe('floors', () => {
  it.each([
    [{ type: 'scale', replicas: 5 }, {}, 'fix', 'medium', 'operator'],
    [{ type: 'restart' }, {}, 'sop', 'medium', 'operator'],
    [{ type: 'scale', replicas: 1 }, { reduces: true }, 'fix', 'high', 'admin'],
    [{ type: 'restart' }, {}, 'fix', 'high', 'admin'],
    [{ type: 'set_resources' }, {}, 'fix', 'high', 'admin'],
    [{ type: 'delete_pod' }, {}, 'fix', 'high', 'admin'],
    [{ type: 'cordon' }, {}, 'fix', 'high', 'admin'],
    [{ type: 'rollback' }, {}, 'undo', 'high', 'admin'],
    [{ type: 'rollback' }, {}, 'fix', 'low', 'operator'],
  ])('%j %j as a %s is %s risk, and takes an %s', (action, preview, kind, riskLevel, requiredRole) => {
    expect(decision(trusting, { plan: planOf(action, preview, kind) })).toMatchObject({ riskLevel, requiredRole });
  });

  it('are lowered only when the rule matches, and the score still counts', () => {
    expect(decision(trusting, { finding: { ...finding, cause: 'oom-killed' } }).riskLevel).toBe('high');
    expect(decision({ ...trusting, clusters: [] }).riskLevel).toBe('medium');
  });
});

describe('autonomy', () => {
  it.each([
    ['shadow', 'await_approval', 'await_approval'],
    ['approve', 'await_approval', 'await_approval'],
    ['low', 'auto_resolve', 'await_approval'],
    ['medium', 'auto_resolve', 'await_consent'],
  ])('%s: a low-risk plan is %s, a medium-risk one %s, and a high-risk one waits', (autonomy, low, medium) => {
    expect(decision({ ...trusting, autonomy }).action).toBe(low);
    expect(decision({ ...trusting, autonomy, clusters: [] }).action).toBe(medium);
    expect(decision({ autonomy }).action).toBe('await_approval');
  });

  it("is the team's own, where it sets one", () => {
    expect(decision({ clusters: development, teams: [{ ...shop, autonomy: 'low' }] }).action).toBe('auto_resolve');
  });

  it.each([
    [/paused/, { holds: [untranslatedText('admin paused unattended changes.')] }],
    [/2 unattended changes for the day/, { spent: { onTargetToday: 2, lastHour: 0 } }],
    [/5 unattended changes an hour/, { spent: { onTargetToday: 0, lastHour: 5 } }],
    [/Argo CD or Flux/, { plan: planOf({ type: 'rollback' }, { overwrittenBy: [{ by: 'flux' }] }) }],
  ])('gives way to a person: %s', (reason, input) => {
    const { action, reasons } = decision(trusting, input);
    expect(action).toBe('await_approval');
    expect(reasons.at(-1)).toMatch(reason);
  });

  it("takes a rule's own number of attempts", () => {
    const config = { ...trusting, teams: [{ ...shop, auto_resolve_rules: [{ ...rule, max_attempts: 1 }] }] };
    expect(decision(config, { spent: { onTargetToday: 1, lastHour: 1 } }).action).toBe('await_approval');
  });
});

describe("an alert's labels", () => {
  it('cannot lower the environment, and can raise it', () => {
    expect(decision({}, labelled({ env: 'dev' })).environment).toBe('production');
    expect(decision(trusting, labelled({ env: 'Prod' })).environment).toBe('production');
  });

  it("cannot borrow another team's freedom", () => {
    const config = {
      clusters: development,
      teams: [{ ...shop, name: 'sandbox', namespaces: ['sandbox'], autonomy: 'medium' }],
    };
    expect(decision(config, { routedTeam: 'sandbox', namespace: 'sandbox' })).toMatchObject({
      team: null,
      autonomy: 'approve',
      riskLevel: 'high',
    });
  });
});

describe('escalation', () => {
  it.each([
    [/No cause/, {}, { finding: undefined, plan: undefined }],
    [/0.79, is under 0.8/, {}, { finding: { ...finding, confidence: 0.79 } }],
    [/No safe fix/, {}, { plan: undefined }],
    [/is paused/, {}, { plan: { refused: untranslatedText('The Deployment is paused.') } }],
    [/switched off/, { teams: [{ ...shop, enabled: false }] }, {}],
  ])('comes with no plan: %s', (reason, config, input) => {
    expect(decision({ ...trusting, ...config }, input)).toMatchObject({
      action: 'escalate',
      reasons: [expect.stringMatching(reason)],
    });
  });

  it('is urgent for a production workload with nothing ready, and not elsewhere', () => {
    const down = { finding: { ...finding, outage: true } };
    expect(outcome({}, down).urgency?.severity).toBe('critical');
    expect(outcome({ clusters: development }, down).urgency).toBeUndefined();
  });

  it.each([
    [{ field: 'env', operator: 'eq', value: 'dev' }, true],
    [{ field: 'name', operator: 'contains', value: 'crashloop' }, true],
    [{ field: 'name', operator: 'matches', value: 'Kube' }, false],
    [{ field: 'level', operator: 'in', value: ['Warning', 'critical'] }, true],
    [{ field: 'labels.namespace', operator: 'ne', value: 'shop' }, false],
    [{ field: 'labels.absent', operator: 'lt', value: 1 }, false],
    [{ field: 'confidence', operator: 'gte', value: 0.95 }, true],
    [{ field: 'has_sop', value: true }, false],
  ])('is forced by %j: %s', (condition, forced) => {
    const result = outcome({ ...trusting, force_escalate_rules: [{ name: 'always', conditions: [condition] }] });
    expect(result.urgency?.severity).toBe(forced ? 'critical' : undefined);
    expect(result.decision.action).toBe(forced ? 'await_approval' : 'auto_resolve');
  });
});

describe('mayApprove', () => {
  const settings = { teams: [{ name: 'shop', namespaces: ['shop'], rota: { members: ['oncall@example.com'] } }] };

  it.each([
    ['admin', 'admin', true],
    ['OnCall@example.com', 'operator', true],
    ['oncall@example.com', 'viewer', false],
    ['other@example.com', 'operator', false],
  ] as const)('%s, as %s, for a high-risk plan: %s', (name, role, expected) => {
    expect(mayApprove(decision(settings), { name, role }, 'oncall@example.com')).toBe(expected);
  });
});

describe("a model's proposal", () => {
  const byModel = { finding: { ...finding, foundBy: 'model' as const } };

  it('gets no lower floor from a rule, which would let the same plan from code run unattended', () => {
    expect(decision(trusting).action).toBe('auto_resolve');
    expect(decision(trusting, byModel)).toMatchObject({ action: 'await_approval', requiredRole: 'admin' });
  });

  it('does not run for want of an objection', () => {
    const plan = planOf({ type: 'scale', replicas: 3 });
    expect(decision(trusting, { plan }).action).toBe('await_consent');
    expect(decision(trusting, { plan, ...byModel })).toMatchObject({
      action: 'await_approval',
      reasons: expect.arrayContaining(["A model's proposal always waits for a person."]),
    });
  });
});
