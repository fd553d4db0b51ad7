import type { Severity } from '@dod/alerts';
import {
  type AutonomyLevel,
  type Config,
  isLearningEnabled,
  resolveTeamPolicy,
  type Team,
  type TeamPolicy,
} from '@dod/config';
import { listRestartedWorkloads } from '@dod/procedures';
import { formatDuration, type Text, text, untranslatedText } from '@dod/runtime';
import { type ClusterAndNamespace, findOwningTeam, findWeeklyPeriodEnd } from '@dod/teams';
import type { DecisionInput } from './decision-input.ts';
import { type Decision, RISK_LEVEL_LABELS, type RiskLevel } from './decision-schema.ts';
import { type AlertFactsForRules, findForceEscalateRule } from './match-alert-rules.ts';
import { explainNoPlan, isProposedByModel, listReasonsToRequireApproval } from './plan-blockers.ts';
import { listRiskFloors, type PlanCandidate } from './risk-floors.ts';
import { maxRiskLevel, scoreRisk, scoreToRiskLevel } from './risk-score.ts';
import { riskiestEnvironment } from './riskiest-environment.ts';
import { getRiskThresholds } from './threshold-tuning.ts';

const AUTONOMY_LEVELS: AutonomyLevel[] = ['shadow', 'approve', 'low', 'medium'];

const inChinese = (level: RiskLevel): string => RISK_LEVEL_LABELS[level]['zh-CN'];

function storeReasons(reasons: Text[]): Pick<Decision, 'reasons' | 'reasonsZh'> {
  return { reasons: reasons.map(({ en }) => en), reasonsZh: reasons.map((reason) => reason['zh-CN']) };
}

function listTargetLocations(
  { cluster, namespace, finding }: DecisionInput,
  plan: PlanCandidate | undefined,
): ClusterAndNamespace[] {
  // An Application lives in Argo CD's namespace, and is paused for the sake of the workload beside it.
  const own = plan?.actions.filter(({ target }) => target.kind !== 'Application') ?? [];
  const actions = own.length > 0 ? own : plan?.actions;
  if (actions) return actions.map(({ target }) => ({ cluster, namespace: target.namespace }));
  return [{ cluster, namespace: finding ? finding.resource.namespace : namespace }];
}

/** A plan that spans teams belongs to none of them, and gets the top-level policy. */
function soleOwner(owners: (Team | undefined)[]): string | null {
  return new Set(owners).size === 1 ? (owners[0]?.name ?? null) : null;
}

function chooseAction(level: RiskLevel, autonomy: AutonomyLevel, policy: TeamPolicy): [Decision['action'], Text] {
  if (autonomy === 'shadow')
    return [
      'await_approval',
      text(
        'Autonomy is shadow: the decision is recorded, and nothing runs.',
        '自治级别为 shadow：只记录决策，不执行任何操作。',
      ),
    ];
  if (autonomy === 'approve')
    return [
      'await_approval',
      text('Autonomy is approve: every change waits for a person.', '自治级别为 approve：每项变更都须人工批准。'),
    ];
  if (level === 'low')
    return [
      'auto_resolve',
      text(`Autonomy is ${autonomy}: a low-risk plan runs unattended.`, `自治级别为 ${autonomy}：低风险方案自动执行。`),
    ];
  if (level !== 'medium' || autonomy === 'low')
    return [
      'await_approval',
      text(
        `Autonomy is ${autonomy}: a ${level}-risk plan waits for a person.`,
        `自治级别为 ${autonomy}：${inChinese(level)}风险方案须人工批准。`,
      ),
    ];
  const wait = formatDuration(policy.timeouts.medium_risk_confirm);
  return [
    'await_consent',
    text(
      `Autonomy is medium: the plan runs ${wait} after its card is delivered, unless someone objects.`,
      `自治级别为 medium：若无人反对，方案在卡片送达 ${wait} 后执行。`,
    ),
  ];
}

/** Scores the risk, and decides whether the plan may run and who must approve it. `urgency` is set if the severity must rise. */
export function decideIncidentAction(
  config: Config,
  input: DecisionInput,
): { decision: Decision; urgency?: { severity: Severity; reason: Text } } {
  const { finding, alerts, now } = input;
  const plan = input.plan && 'kind' in input.plan ? input.plan : undefined;
  // An alert's namespace says nothing of what a script or a server outside the cluster would touch.
  const places = plan?.procedure?.leavesCluster ? [{ cluster: input.cluster }] : listTargetLocations(input, plan);
  const owners = places.map((place) => findOwningTeam(config, place));
  const team = soleOwner(owners);
  const policy = resolveTeamPolicy(config, team);
  const names = [team, ...owners.map((owner) => owner?.name), input.routedTeam].filter(
    (name): name is string | null => name === team || typeof name === 'string',
  );
  const involved = names.map((name) => resolveTeamPolicy(config, name));
  const configured = AUTONOMY_LEVELS.find((one) => involved.some((other) => other.autonomy === one)) ?? 'approve';
  const hasFallenBack =
    (configured === 'low' || configured === 'medium') && names.some((name) => input.fellBack?.includes(name));
  const autonomy = hasFallenBack ? 'approve' : configured;

  const labelSets = alerts.map(({ labels }) => labels);
  const environment = riskiestEnvironment(config, places, labelSets);
  const down = environment === 'production' && finding?.outage === true;
  const severity = down ? 'critical' : input.severity;
  const facts: AlertFactsForRules[] = alerts.map((alert) => ({
    ...alert,
    ...places[0],
    cluster: input.cluster,
    level: severity,
    env: environment,
    workload: finding?.resource.name,
    cause: finding?.cause,
    confidence: finding?.confidence,
    has_sop: plan?.kind === 'sop',
  }));
  const forceRules = involved.flatMap(({ force_escalate_rules: rules }) => rules);
  const forced = findForceEscalateRule(forceRules, facts);
  const isForcedNow = findForceEscalateRule(
    forceRules,
    facts.filter((_, index) => !alerts[index]?.isInactive),
  );

  const { score, factors } = scoreRisk({
    environment,
    severity,
    labelSets,
    workloads: Math.max(1 + (finding?.affects.length ?? 0), listRestartedWorkloads(plan?.previews ?? []).length),
    outage: finding?.outage === true || finding?.resource.kind === 'Node',
    fixes: input.fixes,
    recurrence: isLearningEnabled(config, 'patterns') ? input.recurrence : undefined,
    peak: policy.peak_hours.some((hours) => findWeeklyPeriodEnd(hours, policy.time_zone, now) !== undefined),
  });
  const scored = scoreToRiskLevel(score, getRiskThresholds(config, team, input.tuned ?? []));
  const forcing =
    forced && text(`The force-escalate rule ${forced.name} matches.`, `命中强制升级规则 ${forced.name}。`);
  const cause =
    (isForcedNow && forcing) ??
    (down
      ? text('A production workload has nothing ready.', '生产环境的工作负载没有任何就绪的副本。')
      : scored === 'critical' && text(`The risk score is ${score}.`, `风险评分为 ${score}。`));
  const urgency = cause ? { severity: 'critical' as const, reason: cause } : undefined;
  const common = { riskScore: score, factors, autonomy, team, environment, forcedBy: forced?.name ?? null };

  const noPlan = explainNoPlan(
    config,
    input,
    involved.every(({ enabled }) => enabled),
  );
  if (noPlan !== undefined || !plan) {
    const escalation = { action: 'escalate', riskLevel: scored, requiredRole: null, onDutyMayApprove: false } as const;
    return { urgency, decision: { ...escalation, ...common, ...storeReasons([noPlan ?? untranslatedText('')]) } };
  }

  // A model chooses its own cause and confidence, so it could match any rule.
  const floors = listRiskFloors(plan, isProposedByModel(input, plan) ? [] : policy.auto_resolve_rules, facts);
  const floor = maxRiskLevel(floors.map(({ level }) => level));
  const riskLevel = maxRiskLevel([scored, floor]);
  const [allowed, why] = chooseAction(riskLevel, autonomy, policy);
  const obstacles =
    allowed === 'await_approval'
      ? []
      : [...(forcing ? [forcing] : []), ...listReasonsToRequireApproval(config, input, plan, floors)];
  const requiredRole = riskLevel === 'low' || riskLevel === 'medium' ? 'operator' : 'admin';
  const reasons = [
    text(`The score of ${score} is ${scored} risk.`, `评分 ${score} 属于${inChinese(scored)}风险。`),
    ...floors.map(({ action, level, loweredBy }) =>
      loweredBy
        ? text(
            `The rule ${loweredBy.name} lowers ${action} to low risk.`,
            `规则 ${loweredBy.name} 把 ${action} 降为低风险。`,
          )
        : text(`Any ${action} is at least ${level} risk.`, `${action} 至少是${inChinese(level)}风险。`),
    ),
    ...(hasFallenBack
      ? [text('The team crossed a limit, and has fallen back to approve.', '团队超出了限值，已退回 approve。')]
      : []),
    ...(obstacles.length > 0 ? obstacles : [why]),
  ];
  return {
    urgency,
    decision: {
      action: obstacles.length > 0 ? 'await_approval' : allowed,
      riskLevel,
      floor,
      requiredRole,
      onDutyMayApprove: requiredRole === 'admin' && team !== null && Boolean(owners[0]?.rota ?? owners[0]?.duty_lookup),
      ...common,
      ...storeReasons(reasons),
    },
  };
}
