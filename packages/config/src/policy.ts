import { ACTION_TYPES } from '@dod/procedures';
import { RE2JS } from 're2js';
import * as z from 'zod';
import type { Config } from './schema.ts';
import { caseInsensitiveEnum, duration, type Period, positiveDuration, weeklyPeriodSchema } from './value-schemas.ts';

export const autonomy = caseInsensitiveEnum(['shadow', 'approve', 'low', 'medium']);
export type Autonomy = z.infer<typeof autonomy>;

const FIELDS = [
  'name',
  'level',
  'env',
  'cluster',
  'namespace',
  'workload',
  'service',
  'cause',
  'confidence',
  'has_sop',
];
const scalar = z.union([z.string(), z.number(), z.boolean()]);

const condition = z
  .strictObject({
    field: z
      .string()
      .regex(new RegExp(`^(?:${FIELDS.join('|')}|labels\\..+)$`), `expected ${FIELDS.join(', ')} or labels.NAME`),
    operator: caseInsensitiveEnum(['eq', 'ne', 'contains', 'matches', 'in', 'gt', 'gte', 'lt', 'lte']).prefault('eq'),
    value: z.union([scalar, z.array(scalar)]),
  })
  .superRefine(({ operator, value }, context) => {
    const problem = (message: string, params?: { expected: string }): void =>
      context.addIssue({ code: 'custom', path: ['value'], message, params });
    if (Array.isArray(value) !== (operator === 'in')) problem('a list goes with the operator in, and with no other');
    if (/^[gl]t/.test(operator) && typeof value !== 'number')
      problem(`${operator} compares with a number`, { expected: 'number' });
    try {
      if (operator === 'matches') RE2JS.compile(String(value));
    } catch (error) {
      problem((error as Error).message);
    }
  });
export type Condition = z.infer<typeof condition>;

const rule = { name: z.string().min(1), conditions: z.array(condition).min(1).describe('All must hold') };

export const autoResolveRuleSchema = z.strictObject({
  ...rule,
  action: caseInsensitiveEnum(['execute_sop', ...ACTION_TYPES], { restart_service: 'restart' }).describe(
    'The action whose risk floor drops to low',
  ),
  max_attempts: z.int().positive().optional().describe('Unattended changes to one target in a day'),
});
export type AutoResolveRule = z.infer<typeof autoResolveRuleSchema>;

export const forceEscalateRuleSchema = z.strictObject({
  ...rule,
  target: caseInsensitiveEnum(['dod']).prefault('dod').describe('Who is paged: the developer on duty'),
  priority: z.int().default(1).describe('When several rules match, the lowest number is the one named'),
});
export type ForceEscalateRule = z.infer<typeof forceEscalateRuleSchema>;

const score = z.number().min(0).max(100).optional();

/** The settings that stand at the top level and that a team can set again. */
export const policyKeys = {
  risk_thresholds: z
    .strictObject({ low_to_medium: score, medium_to_high: score, high_to_critical: score })
    .optional()
    .describe('The highest score of each level. Default: 30, 60, 85'),
  timeouts: z
    .strictObject({
      medium_risk_confirm: positiveDuration
        .optional()
        .describe('The time to object to an unattended medium-risk plan. Default: 30s'),
      high_risk_confirm: duration
        .optional()
        .describe('How long a plan waits for approval before it escalates. Default, and 0s: twice dod_response'),
      sop_execution: positiveDuration.optional().describe('How long a run may take. Default: 5m'),
      dod_response: positiveDuration.optional().describe('How long the developer on duty has to answer. Default: 10m'),
      page_repeat: positiveDuration
        .optional()
        .describe('How often a critical page is repeated until it is acknowledged. Default: 5m'),
    })
    .optional(),
  working_hours: weeklyPeriodSchema
    .optional()
    .describe('When a warning may escalate. Default: Monday to Friday, 09:00 to 18:00'),
  peak_hours: z.array(weeklyPeriodSchema).optional().describe('When a change is riskier. Default: never'),
  force_escalate_rules: z
    .array(forceEscalateRuleSchema)
    .default([])
    .describe('An alert that matches one pages at once'),
};

/** The policy in force for one team: its own settings, over the top-level ones, over the defaults. */
export interface TeamPolicy {
  enabled: boolean;
  autonomy: Autonomy;
  risk_thresholds: Record<'low_to_medium' | 'medium_to_high' | 'high_to_critical', number>;
  timeouts: Record<
    'medium_risk_confirm' | 'high_risk_confirm' | 'sop_execution' | 'dod_response' | 'page_repeat',
    number
  >;
  time_zone: string;
  working_hours: Period;
  peak_hours: Period[];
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
const WORKING_HOURS: Period = { days: ['mon', 'tue', 'wed', 'thu', 'fri'], from: '09:00', to: '18:00' };

function limitByFeatureFlags({ features }: Config, wanted: Autonomy): Autonomy {
  if (!features.enable_dod_agent || wanted === 'shadow') return 'shadow';
  return features.enable_auto_resolve ? wanted : 'approve';
}

export function policyOf(config: Config, teamName: string | null): TeamPolicy {
  const team = config.teams.find(({ name }) => name === teamName);
  return {
    enabled: team?.enabled ?? true,
    autonomy: limitByFeatureFlags(config, team?.autonomy ?? config.autonomy),
    risk_thresholds: { ...THRESHOLDS, ...config.risk_thresholds, ...team?.risk_thresholds },
    timeouts: { ...TIMEOUTS, ...config.timeouts, ...team?.timeouts },
    time_zone: team?.time_zone ?? config.time_zone ?? 'system',
    working_hours: team?.working_hours ?? config.working_hours ?? WORKING_HOURS,
    peak_hours: team?.peak_hours ?? config.peak_hours ?? [],
    auto_resolve_rules: team?.auto_resolve_rules ?? [],
    force_escalate_rules: [...config.force_escalate_rules, ...(team?.force_escalate_rules ?? [])],
  };
}
