import { ACTION_TYPES } from '@dod/procedures';
import { RE2JS } from 're2js';
import * as z from 'zod';
import { escalationConfig } from './escalation.ts';
import {
  caseInsensitiveEnum,
  durationSchema,
  nonEmptyStringSchema,
  positiveDurationSchema,
  weeklyPeriodSchema,
} from './value-schemas.ts';

export const autonomyLevelSchema = caseInsensitiveEnum(['shadow', 'approve', 'low', 'medium']);
export type AutonomyLevel = z.infer<typeof autonomyLevelSchema>;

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
      .regex(new RegExp(`^(?:${FIELDS.join('|')}|labels\\..+)$`), `expected ${FIELDS.join(', ')} or labels.NAME`)
      .describe(`What is tested: ${FIELDS.join(', ')} or labels.NAME`),
    operator: caseInsensitiveEnum(['eq', 'ne', 'contains', 'matches', 'in', 'gt', 'gte', 'lt', 'lte']).prefault('eq'),
    value: z
      .union([scalar, z.array(scalar)])
      .describe('What the field is compared with. Only the operator in takes a list'),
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
export type PolicyRuleCondition = z.infer<typeof condition>;

const rule = { name: nonEmptyStringSchema, conditions: z.array(condition).min(1).describe('All must hold') };

export const autoResolveRuleSchema = z.strictObject({
  ...rule,
  action: caseInsensitiveEnum(['execute_sop', ...ACTION_TYPES], { restart_service: 'restart' }).describe(
    'The action that may then count as low risk, if its score is low',
  ),
  max_attempts: z.int().positive().optional().describe('The most unattended changes to one target in a day'),
});
export type AutoResolveRule = z.infer<typeof autoResolveRuleSchema>;

const forceEscalateRuleSchema = z.strictObject({
  ...rule,
  target: caseInsensitiveEnum(['dod']).prefault('dod').describe('Who is paged: the developer on duty'),
  priority: z.int().default(1).describe('When several rules match, the lowest number is the one named'),
});
export type ForceEscalateRule = z.infer<typeof forceEscalateRuleSchema>;

const score = z.number().min(0).max(100).optional();

/** The top-level settings that a team can override. */
export const teamPolicySchemaFields = {
  risk_thresholds: z
    .strictObject({
      low_to_medium: score.describe('The highest score that is low risk. Default: 30'),
      medium_to_high: score.describe('The highest score that is medium risk. Default: 60'),
      high_to_critical: score.describe('The highest score that is high risk. Default: 85'),
    })
    .optional()
    .describe('The scores at which one level of risk ends and the next begins'),
  timeouts: z
    .strictObject({
      medium_risk_confirm: positiveDurationSchema
        .optional()
        .describe('The time to object to an unattended medium-risk plan. Default: 30s'),
      high_risk_confirm: durationSchema
        .optional()
        .describe(
          'How long a plan waits for approval before it escalates. If it is left out or 0s, it is twice dod_response',
        ),
      sop_execution: positiveDurationSchema.optional().describe('How long a run may take. Default: 5m'),
      dod_response: positiveDurationSchema
        .optional()
        .describe('How long the developer on duty has to answer. Default: 10m'),
      page_repeat: positiveDurationSchema
        .optional()
        .describe('How often a critical page is repeated until it is acknowledged. Default: 5m'),
    })
    .optional(),
  escalation: escalationConfig
    .optional()
    .describe('Whom to page, step by step, until someone answers. Default: primary, any secondary, and then lead'),
  working_hours: weeklyPeriodSchema
    .optional()
    .describe('When a warning may escalate. Default: Monday to Friday, 09:00 to 18:00'),
  peak_hours: z.array(weeklyPeriodSchema).optional().describe('When a change is riskier. Default: never'),
  force_escalate_rules: z
    .array(forceEscalateRuleSchema)
    .default([])
    .describe('An alert that matches one pages at once'),
};
