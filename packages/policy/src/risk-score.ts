import { getLabelValue, type Labels, SEVERITIES, type Severity } from '@dod/alerts';
import type { Environment, TeamPolicy } from '@dod/config';
import { joinTexts, type Text, text, toStoredReason } from '@dod/runtime';
import { type Decision, RISK_LEVELS, type RiskFactor, type RiskLevel } from './decision-schema.ts';

export interface RiskInput {
  environment: Environment;
  severity: Severity;
  labelSets: Labels[];
  /** Workloads that the fault reaches, its own included. */
  workloads: number;
  /** Nothing is ready, or a whole node is at fault. */
  outage: boolean;
  /** How earlier fixes of the same fault ended. */
  fixes: { verified: number; failed: number };
  /** How its earlier incidents went. */
  recurrence?: { ended: number; endedAlone: number; escalationRate: number; meanSecondsToResolve: number | null };
  peak: boolean;
}

type FactorScore = [value: number, reason: Text];

const MARKET_LABELS = ['market', 'region', 'country', 'cid'];

function scoreImpact({ labelSets, workloads, outage }: RiskInput): FactorScore {
  const countValues = (name: string): number =>
    new Set(labelSets.map((labels) => getLabelValue(labels, name)).filter(Boolean)).size;
  const markets = Math.max(...MARKET_LABELS.map(countValues));
  if (markets > 1) return [100, text(`${markets} markets or regions are affected`, `影响 ${markets} 个市场或地区`)];
  if (outage) return [80, text('A whole workload or node is down', '整个工作负载或节点不可用')];
  if (workloads > 1)
    return [workloads > 3 ? 80 : 50, text(`${workloads} workloads are affected`, `影响 ${workloads} 个工作负载`)];
  return [20, text('One workload or service is affected', '影响一个工作负载')];
}

function scoreEarlierFixes({ fixes: { verified, failed } }: RiskInput): FactorScore {
  if (failed > 0)
    return [
      failed >= verified ? 100 : 60,
      text(
        `${failed} of ${failed + verified} earlier fixes of this fault failed`,
        `此故障以往的 ${failed + verified} 次修复中有 ${failed} 次失败`,
      ),
    ];
  return verified > 0
    ? [10, text(`Every earlier fix of this fault worked (${verified})`, `以往的修复都成功了（${verified} 次）`)]
    : [50, text('This fault has not been fixed before', '此故障尚无修复记录')];
}

/** Scores the earlier fixes, and adjusts that by how earlier incidents went once there are three of them. */
function scoreHistory(input: RiskInput): FactorScore {
  const [value, reason] = scoreEarlierFixes(input);
  const { ended = 0, endedAlone = 0, escalationRate = 0, meanSecondsToResolve } = input.recurrence ?? {};
  if (ended < 3) return [value, reason];
  const escalated = Math.round(escalationRate * 100);
  const moves: [applies: boolean, points: number, why: Text][] = [
    [escalationRate > 0.5, 20, text(`${escalated}% were escalated`, `${escalated}% 被升级`)],
    [(meanSecondsToResolve ?? 0) > 3600, 10, text('they took over an hour on average', '平均耗时超过一小时')],
    [endedAlone === ended && escalationRate === 0, -10, text('all ended by themselves', '均自行恢复')],
  ];
  const applying = moves.filter(([applies]) => applies);
  const moved = applying.reduce((sum, [, points]) => sum + points, value);
  const past = joinTexts(
    [text(`it has happened ${ended} times`, `已发生 ${ended} 次`), ...applying.map(([, , why]) => why)],
    text(', ', '，'),
  );
  return [Math.min(100, moved), joinTexts([reason, past], text('; ', '；'))];
}

const ENVIRONMENTS: Record<Environment, FactorScore> = {
  production: [100, text('The environment is production', '生产环境')],
  staging: [30, text('The environment is staging', '预发环境')],
  development: [10, text('The environment is development', '开发环境')],
};

const SEVERITY_REASONS: Record<Severity, Text> = {
  critical: text('The severity is critical', '级别为严重'),
  warning: text('The severity is warning', '级别为警告'),
  info: text('The severity is info', '级别为提示'),
};
const SEVERITY_VALUES: Record<Severity, number> = { critical: 100, warning: 40, info: 10 };

/** The severity that a decision was made at. */
export function getDecisionSeverity({ factors }: Decision): Severity {
  const { value } = factors.find(({ name }) => name === 'severity') ?? {};
  return SEVERITIES.find((severity) => SEVERITY_VALUES[severity] === value) ?? 'critical';
}

const FACTORS: [name: RiskFactor['name'], weight: number, read: (input: RiskInput) => FactorScore][] = [
  ['environment', 0.3, ({ environment }) => ENVIRONMENTS[environment]],
  ['severity', 0.25, ({ severity }) => [SEVERITY_VALUES[severity], SEVERITY_REASONS[severity]]],
  ['impact_scope', 0.2, scoreImpact],
  ['historical_pattern', 0.15, scoreHistory],
  [
    'time_factor',
    0.1,
    ({ peak }) =>
      peak ? [100, text('It is peak time', '正值高峰时段')] : [30, text('It is not peak time', '不在高峰时段')],
  ],
];

export function scoreRisk(input: RiskInput): { score: number; factors: RiskFactor[] } {
  const factors = FACTORS.map(([name, weight, read]) => {
    const [value, reason] = read(input);
    return { name, weight, value, contribution: Math.round(value * weight * 10) / 10, ...toStoredReason(reason) };
  });
  return { score: factors.reduce((sum, { contribution }) => sum + contribution, 0), factors };
}

export function scoreToRiskLevel(score: number, thresholds: TeamPolicy['risk_thresholds']): RiskLevel {
  if (score > thresholds.high_to_critical) return 'critical';
  if (score > thresholds.medium_to_high) return 'high';
  return score > thresholds.low_to_medium ? 'medium' : 'low';
}

export function maxRiskLevel(levels: RiskLevel[]): RiskLevel {
  return RISK_LEVELS.findLast((level) => levels.includes(level)) ?? 'low';
}
