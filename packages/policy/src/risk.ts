import { type Labels, labelOf, SEVERITIES, type Severity } from '@dod/alerts';
import type { Environment, TeamPolicy } from '@dod/config';
import { type Decision, type Factor, RISK_LEVELS, type RiskLevel } from './decision.ts';

export interface Exposure {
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

type Reading = [value: number, reason: string];

const MARKET_LABELS = ['market', 'region', 'country', 'cid'];

function impact({ labelSets, workloads, outage }: Exposure): Reading {
  const spread = (name: string): number =>
    new Set(labelSets.map((labels) => labelOf(labels, name)).filter(Boolean)).size;
  const markets = Math.max(...MARKET_LABELS.map(spread));
  if (markets > 1) return [100, `${markets} markets or regions are affected`];
  if (outage) return [80, 'A whole workload or node is down'];
  if (workloads > 1) return [workloads > 3 ? 80 : 50, `${workloads} workloads are affected`];
  return [20, 'One workload or service is affected'];
}

function earlierFixes({ fixes: { verified, failed } }: Exposure): Reading {
  if (failed > 0)
    return [failed >= verified ? 100 : 60, `${failed} of ${failed + verified} earlier fixes of this fault failed`];
  return verified > 0
    ? [10, `Every earlier fix of this fault worked (${verified})`]
    : [50, 'This fault has not been fixed before'];
}

/** From its third incident on, a fault's past moves the value that its fixes give. */
function history(exposure: Exposure): Reading {
  const [value, reason] = earlierFixes(exposure);
  const { ended = 0, endedAlone = 0, escalationRate = 0, meanSecondsToResolve } = exposure.recurrence ?? {};
  if (ended < 3) return [value, reason];
  const moves: [applies: boolean, points: number, why: string][] = [
    [escalationRate > 0.5, 20, `${Math.round(escalationRate * 100)}% were escalated`],
    [(meanSecondsToResolve ?? 0) > 3600, 10, 'they took over an hour on average'],
    [endedAlone === ended && escalationRate === 0, -10, 'all ended by themselves'],
  ];
  const applying = moves.filter(([applies]) => applies);
  const moved = applying.reduce((sum, [, points]) => sum + points, value);
  const past = [`it has happened ${ended} times`, ...applying.map(([, , why]) => why)].join(', ');
  return [Math.min(100, moved), `${reason}; ${past}`];
}

const SEVERITY_VALUES: Record<Severity, number> = { critical: 100, warning: 40, info: 10 };

/** The severity that a decision was made at. */
export function severityIn({ factors }: Decision): Severity {
  const { value } = factors.find(({ name }) => name === 'severity') ?? {};
  return SEVERITIES.find((severity) => SEVERITY_VALUES[severity] === value) ?? 'critical';
}

const FACTORS: [name: Factor['name'], weight: number, read: (exposure: Exposure) => Reading][] = [
  [
    'environment',
    0.3,
    ({ environment }) => [
      { production: 100, staging: 30, development: 10 }[environment],
      `The environment is ${environment}`,
    ],
  ],
  ['severity', 0.25, ({ severity }) => [SEVERITY_VALUES[severity], `The severity is ${severity}`]],
  ['impact_scope', 0.2, impact],
  ['historical_pattern', 0.15, history],
  ['time_factor', 0.1, ({ peak }) => (peak ? [100, 'It is peak time'] : [30, 'It is not peak time'])],
];

export function scoreRisk(exposure: Exposure): { score: number; factors: Factor[] } {
  const factors = FACTORS.map(([name, weight, read]) => {
    const [value, reason] = read(exposure);
    return { name, weight, value, contribution: Math.round(value * weight * 10) / 10, reason };
  });
  return { score: factors.reduce((sum, { contribution }) => sum + contribution, 0), factors };
}

export function levelOf(score: number, thresholds: TeamPolicy['risk_thresholds']): RiskLevel {
  if (score > thresholds.high_to_critical) return 'critical';
  if (score > thresholds.medium_to_high) return 'high';
  return score > thresholds.low_to_medium ? 'medium' : 'low';
}

export function highestLevel(levels: RiskLevel[]): RiskLevel {
  return RISK_LEVELS.findLast((level) => levels.includes(level)) ?? 'low';
}
