// Replays stored decisions under another configuration.
import type { AutonomyLevel, Config } from '@dod/config';
import { findRoutedTeam } from '@dod/teams';
import { decideIncidentAction } from './decide-incident-action.ts';
import type { DecisionInput } from './decision-input.ts';
import type { Decision } from './decision-schema.ts';

const COMPARED = ['action', 'riskLevel', 'requiredRole', 'team', 'forcedBy'] as const;

export function withAutonomy(config: Config, autonomy: AutonomyLevel): Config {
  return {
    ...config,
    autonomy,
    features: { ...config.features, enable_dod_agent: true, enable_auto_resolve: true },
    teams: config.teams.map((team) => ({ ...team, autonomy })),
  };
}

/** The teams may have changed too, so the incident is routed anew, by the labels of the alert that opened it. */
export function replayDecision(
  config: Config,
  input: DecisionInput,
  labels: Record<string, string>,
): ReturnType<typeof decideIncidentAction> {
  return decideIncidentAction(config, { ...input, routedTeam: findRoutedTeam(config, input, labels)?.name ?? null });
}

/** The fields in which two decisions differ. A score that stays within its level is no difference. */
export function diffDecisions(one: Decision, other: Decision): string[] {
  const isSilent = ({ autonomy }: Decision): boolean => autonomy === 'shadow';
  return [
    ...COMPARED.filter((field) => one[field] !== other[field]),
    ...(isSilent(one) === isSilent(other) ? [] : ['autonomy']),
  ];
}
