import { labelMatcherTextSchema } from '@dod/alerts';
import * as z from 'zod';
import { autonomyLevelSchema, autoResolveRuleSchema, teamPolicySchemaFields } from './autonomy-policy.ts';
import { toolChoiceSchemaFields } from './tools.ts';
import {
  emailSchema,
  httpUrlSchema,
  namespacePatternSchema,
  nonEmptyStringSchema,
  positiveDurationSchema,
  timestampSchema,
  timeZoneSchema,
  weeklyPeriodSchema,
} from './value-schemas.ts';

const rotation = z.strictObject({
  members: z.array(emailSchema).min(1).describe('In the order of their shifts'),
  start: timestampSchema.prefault('2024-01-01T09:00:00Z').describe("When the first member's first shift began"),
  shift: positiveDurationSchema
    .prefault('1w')
    .describe("A shift of whole days changes at the same local time in the team's time_zone"),
});
export type OnCallRotation = z.infer<typeof rotation>;

const rota = rotation.extend({
  layers: z
    .array(rotation.extend({ hours: weeklyPeriodSchema }))
    .default([])
    .describe('Other rotations, each on duty in its own hours'),
  overrides: z
    .array(z.strictObject({ email: emailSchema, starts_at: timestampSchema, ends_at: timestampSchema }))
    .default([]),
});

const dutyLookup = z.strictObject({
  url: httpUrlSchema.describe("Asked who is on duty, before the rota. {team} stands for the team's name"),
  token: nonEmptyStringSchema.optional().describe('A bearer token'),
  field: nonEmptyStringSchema
    .default('email')
    .describe('Where the address is in the JSON answer, such as data.0.email'),
});

const team = z.strictObject({
  name: nonEmptyStringSchema,
  parent: nonEmptyStringSchema
    .optional()
    .describe('Makes it a sub-team, which takes whatever it does not set from this team'),
  namespaces: z
    .array(namespacePatternSchema)
    .default([])
    .describe('The namespaces that it owns, by name or by a pattern with *'),
  clusters: z.array(nonEmptyStringSchema).optional().describe('The clusters in which it owns them. Default: all'),
  matchers: z
    .array(labelMatcherTextSchema)
    .default([])
    .describe('Routes other alerts to it. Matchers give no authority over a change'),
  channel: nonEmptyStringSchema
    .optional()
    .describe("The id of the team's SeaTalk group. Webhooks get it with each notification"),
  slack_channel: nonEmptyStringSchema.optional().describe("The id of the team's Slack channel"),
  lead: emailSchema.optional().describe('Who is paged when those on duty do not answer'),
  rota: rota.optional().describe('Who is on duty, and when'),
  secondary: rota.optional().describe('A second rota, whose member is paged when the primary does not answer'),
  duty_lookup: dutyLookup.optional().describe('Another system that says who is on duty'),
  jira_project: nonEmptyStringSchema.optional().describe('Default: jira.project'),
  enabled: z.boolean().default(true).describe('When false, its incidents are diagnosed and announced, and get no plan'),
  autonomy: autonomyLevelSchema.optional().describe('Replaces the top-level autonomy for this team'),
  time_zone: timeZoneSchema.optional(),
  ...toolChoiceSchemaFields,
  ...teamPolicySchemaFields,
  auto_resolve_rules: z
    .array(autoResolveRuleSchema)
    .default([])
    .describe('Each lowers the least risk of one action, so that it can run unattended'),
});
export type Team = z.infer<typeof team>;

/** Lists the nearest first, and stops at a missing team or a cycle. */
export function listTeamAndAncestors(all: Team[], teamName: string | null | undefined): Team[] {
  const line: Team[] = [];
  for (let next = teamName; ; ) {
    const found = all.find((one) => one.name === next);
    if (!found || line.includes(found)) return line;
    line.push(found);
    next = found.parent;
  }
}

function inherit(child: Team, parent: Team): Team {
  return {
    ...parent,
    // A sub-team with a rota of its own does not ask who is on duty for its parent.
    ...(child.rota && { duty_lookup: undefined }),
    ...child,
    enabled: child.enabled && parent.enabled,
    risk_thresholds: { ...parent.risk_thresholds, ...child.risk_thresholds },
    timeouts: { ...parent.timeouts, ...child.timeouts },
    auto_resolve_rules: [...child.auto_resolve_rules, ...parent.auto_resolve_rules],
    force_escalate_rules: [...child.force_escalate_rules, ...parent.force_escalate_rules],
  };
}

/** After parsing, each sub-team holds all that it inherits, so that nothing else needs to know about parents. */
export const teamsConfig = z
  .array(team)
  .superRefine((all, context) => {
    for (const [index, one] of all.entries()) {
      if (listTeamAndAncestors(all, one.name).at(-1)?.parent === undefined) continue;
      const message = all.some((other) => other.name === one.parent)
        ? 'its parents never reach a top team'
        : `there is no team ${one.parent}`;
      context.addIssue({ code: 'custom', path: [index, 'parent'], message });
    }
  })
  .transform((all) => all.map((one) => listTeamAndAncestors(all, one.parent).reduce(inherit, one)));
