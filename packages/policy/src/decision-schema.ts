import { type Text, text } from '@dod/runtime/text';
import * as z from 'zod';

export const RISK_LEVELS = ['low', 'medium', 'high', 'critical'] as const;
const riskLevel = z.enum(RISK_LEVELS);
export type RiskLevel = z.infer<typeof riskLevel>;

export const RISK_LEVEL_LABELS: Record<RiskLevel, Text> = {
  low: text('low', '低'),
  medium: text('medium', '中'),
  high: text('high', '高'),
  critical: text('critical', '极高'),
};

const factor = z.object({
  name: z.enum(['environment', 'severity', 'impact_scope', 'historical_pattern', 'time_factor']),
  weight: z.number(),
  value: z.number().describe('From 0 to 100'),
  contribution: z.number().describe('The value times the weight; these add up to the score'),
  reason: z.string(),
  reasonZh: z.string().optional().describe('The reason in Chinese'),
});
export type RiskFactor = z.infer<typeof factor>;

/** What safety-audit decided for an incident, and why. */
export const decisionSchema = z.object({
  action: z
    .enum(['auto_resolve', 'await_consent', 'await_approval', 'escalate'])
    .describe('Run now; run unless someone objects; wait for a person; or hand over with no plan'),
  riskLevel: riskLevel.describe("The higher of the score's level and the floors of the plan's actions"),
  floor: riskLevel.optional().describe("The highest floor of the plan's actions"),
  riskScore: z.number(),
  factors: z.array(factor),
  requiredRole: z.enum(['operator', 'admin']).nullable().describe('Who may approve; null when there is no plan'),
  onDutyMayApprove: z.boolean().describe('Whether the operator on duty for the team may approve in place of an admin'),
  autonomy: z.enum(['shadow', 'approve', 'low', 'medium']),
  team: z.string().nullable().describe('The team with authority over the target'),
  environment: z.enum(['development', 'staging', 'production']),
  forcedBy: z.string().nullable().describe('The force-escalate rule that matched'),
  reasons: z.array(z.string()),
  reasonsZh: z.array(z.string()).optional().describe('The reasons in Chinese'),
});
export type Decision = z.infer<typeof decisionSchema>;
