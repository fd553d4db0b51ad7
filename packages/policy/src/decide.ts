import type { Severity } from '@dod/alerts';
import { type Autonomy, type Config, learns, policyOf, type Team, type TeamPolicy } from '@dod/config';
import { formatDuration, type Text, text, verbatim } from '@dod/runtime';
import { owningTeam, type Place, periodEnd } from '@dod/teams';
import { type Decision, RISK_LEVEL_NAMES, type RiskLevel } from './decision.ts';
import { riskiestEnvironment } from './environment.ts';
import { type Candidate, floorsOf } from './floors.ts';
import { isByModel, whyAPerson, whyNoPlan } from './obstacles.ts';
import { highestLevel, levelOf, scoreRisk } from './risk.ts';
import { type Facts, forcingRule } from './rules.ts';
import type { Situation } from './situation.ts';
import { thresholdsOf } from './tuning.ts';

const BY_FREEDOM: Autonomy[] = ['shadow', 'approve', 'low', 'medium'];

const inChinese = (level: RiskLevel): string => RISK_LEVEL_NAMES[level]['zh-CN'];

function storeReasons(reasons: Text[]): Pick<Decision, 'reasons' | 'reasonsZh'> {
  return { reasons: reasons.map(({ en }) => en), reasonsZh: reasons.map((reason) => reason['zh-CN']) };
}

function placesOf({ cluster, namespace, finding }: Situation, plan: Candidate | undefined): Place[] {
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

function freedomAt(level: RiskLevel, autonomy: Autonomy, policy: TeamPolicy): [Decision['action'], Text] {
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

/** Who may change what. `urgency` is the incident's severity in the light of the diagnosis, with the reason if it rose. */
export function decide(
  config: Config,
  situation: Situation,
): { decision: Decision; urgency?: { severity: Severity; reason: Text } } {
  const { finding, alerts, now } = situation;
  const plan = situation.plan && 'kind' in situation.plan ? situation.plan : undefined;
  // An alert's namespace says nothing of what a script or a server outside the cluster would touch.
  const places = plan?.procedure?.leavesCluster ? [{ cluster: situation.cluster }] : placesOf(situation, plan);
  const owners = places.map((place) => owningTeam(config, place));
  const team = soleOwner(owners);
  const policy = policyOf(config, team);
  const names = [team, ...owners.map((owner) => owner?.name), situation.routedTeam].filter(
    (name): name is string | null => name === team || typeof name === 'string',
  );
  const involved = names.map((name) => policyOf(config, name));
  const configured = BY_FREEDOM.find((one) => involved.some((other) => other.autonomy === one)) ?? 'approve';
  const hasFallenBack =
    (configured === 'low' || configured === 'medium') && names.some((name) => situation.fellBack?.includes(name));
  const autonomy = hasFallenBack ? 'approve' : configured;

  const labelSets = alerts.map(({ labels }) => labels);
  const environment = riskiestEnvironment(config, places, labelSets);
  const down = environment === 'production' && finding?.outage === true;
  const severity = down ? 'critical' : situation.severity;
  const facts: Facts[] = alerts.map((alert) => ({
    ...alert,
    ...places[0],
    cluster: situation.cluster,
    level: severity,
    env: environment,
    workload: finding?.resource.name,
    cause: finding?.cause,
    confidence: finding?.confidence,
    has_sop: plan?.kind === 'sop',
  }));
  const forced = forcingRule(
    involved.flatMap(({ force_escalate_rules: rules }) => rules),
    facts,
  );

  const { score, factors } = scoreRisk({
    environment,
    severity,
    labelSets,
    workloads: 1 + (finding?.affects.length ?? 0),
    outage: finding?.outage === true || finding?.resource.kind === 'Node',
    fixes: situation.fixes,
    recurrence: learns(config, 'patterns') ? situation.recurrence : undefined,
    peak: policy.peak_hours.some((hours) => periodEnd(hours, policy.time_zone, now) !== undefined),
  });
  const scored = levelOf(score, thresholdsOf(config, team, situation.tuned ?? []));
  const forcing =
    forced && text(`The force-escalate rule ${forced.name} matches.`, `命中强制升级规则 ${forced.name}。`);
  const cause =
    forcing ??
    (down
      ? text('A production workload has nothing ready.', '生产环境的工作负载没有任何就绪的副本。')
      : scored === 'critical' && text(`The risk score is ${score}.`, `风险评分为 ${score}。`));
  const urgency = cause ? { severity: 'critical' as const, reason: cause } : undefined;
  const common = { riskScore: score, factors, autonomy, team, environment, forcedBy: forced?.name ?? null };

  const noPlan = whyNoPlan(
    config,
    situation,
    involved.every(({ enabled }) => enabled),
  );
  if (noPlan !== undefined || !plan) {
    const escalation = { action: 'escalate', riskLevel: scored, requiredRole: null, onDutyMayApprove: false } as const;
    return { urgency, decision: { ...escalation, ...common, ...storeReasons([noPlan ?? verbatim('')]) } };
  }

  // A model chooses its own cause and confidence, so it could match any rule.
  const floors = floorsOf(plan, isByModel(situation, plan) ? [] : policy.auto_resolve_rules, facts);
  const floor = highestLevel(floors.map(({ level }) => level));
  const riskLevel = highestLevel([scored, floor]);
  const [allowed, why] = freedomAt(riskLevel, autonomy, policy);
  const obstacles =
    allowed === 'await_approval' ? [] : [...(forcing ? [forcing] : []), ...whyAPerson(config, situation, plan, floors)];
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
