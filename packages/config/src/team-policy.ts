import type { AutonomyLevel, AutoResolveRule, ForceEscalateRule } from './autonomy-policy.ts';
import { type EscalationStep, resolveEscalationSteps } from './escalation.ts';
import type { Config } from './schema.ts';
import type { WeeklyPeriod } from './value-schemas.ts';

/** The policy in force for one team: its own settings, over the top-level ones, over the defaults. */
export interface TeamPolicy {
  enabled: boolean;
  autonomy: AutonomyLevel;
  risk_thresholds: typeof THRESHOLDS;
  timeouts: typeof TIMEOUTS;
  escalation: EscalationStep[];
  time_zone: string;
  working_hours: WeeklyPeriod;
  peak_hours: WeeklyPeriod[];
  auto_resolve_rules: AutoResolveRule[];
  force_escalate_rules: ForceEscalateRule[];
}

const THRESHOLDS = { low_to_medium: 30, medium_to_high: 60, high_to_critical: 85 };
const TIMEOUTS = {
  medium_risk_confirm: 30_000,
  high_risk_confirm: 0,
  sop_execution: 300_000,
  dod_response: 600_000,
  page_repeat: 300_000,
};
const WORKING_HOURS: WeeklyPeriod = { days: ['mon', 'tue', 'wed', 'thu', 'fri'], from: '09:00', to: '18:00' };

function limitByFeatureFlags({ features }: Config, wanted: AutonomyLevel): AutonomyLevel {
  if (!features.enable_dod_agent || wanted === 'shadow') return 'shadow';
  return features.enable_auto_resolve ? wanted : 'approve';
}

export function resolveTeamPolicy(config: Config, teamName: string | null): TeamPolicy {
  const team = config.teams.find(({ name }) => name === teamName);
  return {
    enabled: team?.enabled ?? true,
    autonomy: limitByFeatureFlags(config, team?.autonomy ?? config.autonomy),
    risk_thresholds: { ...THRESHOLDS, ...config.risk_thresholds, ...team?.risk_thresholds },
    timeouts: { ...TIMEOUTS, ...config.timeouts, ...team?.timeouts },
    escalation: resolveEscalationSteps(team?.escalation ?? config.escalation, team?.secondary !== undefined),
    time_zone: team?.time_zone ?? config.time_zone ?? 'system',
    working_hours: team?.working_hours ?? config.working_hours ?? WORKING_HOURS,
    peak_hours: team?.peak_hours ?? config.peak_hours ?? [],
    auto_resolve_rules: team?.auto_resolve_rules ?? [],
    force_escalate_rules: [...config.force_escalate_rules, ...(team?.force_escalate_rules ?? [])],
  };
}
