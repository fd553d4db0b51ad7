import { labelMatcherTextSchema, SEVERITIES } from '@dod/alerts';
import { LANGUAGES } from '@dod/runtime';
import * as z from 'zod';
import { autonomyLevelSchema, teamPolicySchemaFields } from './autonomy-policy.ts';
import { seatalkConfig, slackConfig } from './chat-bots.ts';
import { clusterConfig, prometheusConfig } from './clusters.ts';
import { commandAuditConfig, shellMcpConfig } from './command-audit.ts';
import { confluenceConfig, embeddingsConfig } from './confluence-and-embeddings.ts';
import { autonomyFallbackConfig, featuresConfig } from './feature-flags.ts';
import { investigationConfig } from './investigation.ts';
import { jiraConfig } from './jira.ts';
import { modelsConfig, otlpTraceExportConfig } from './llm-models.ts';
import { metricCheckConfig } from './metric-checks.ts';
import { oidcConfig } from './oidc.ts';
import { procedureConfig } from './procedures.ts';
import { remediationConfig } from './remediation.ts';
import { retentionConfig } from './retention.ts';
import { emailConfig, pagerdutyConfig, seatalkWebhookConfig, webhookConfig } from './send-only-channels.ts';
import { teamsConfig } from './teams.ts';
import {
  grafanaPanelSchemaFields,
  logStoreSchemaFields,
  mcpServerConfig,
  runbookFolderConfig,
  toolChoiceSchemaFields,
} from './tools.ts';
import {
  caseInsensitiveEnum,
  durationSchema,
  emailSchema,
  httpUrlSchema,
  nonEmptyStringSchema,
  positiveDurationSchema,
  roleSchema,
  timestampSchema,
  timeZoneSchema,
  weeklyPeriodSchema,
} from './value-schemas.ts';
import { workloadMappingConfig } from './workload-mappings.ts';

const maintenanceWindow = z.strictObject({
  name: nonEmptyStringSchema,
  matchers: z.array(labelMatcherTextSchema).min(1),
  starts_at: timestampSchema.optional(),
  ends_at: timestampSchema.optional(),
  weekly: weeklyPeriodSchema
    .optional()
    .describe('Hours that come round each week, between starts_at and ends_at if those are given'),
});
export type MaintenanceWindow = z.infer<typeof maintenanceWindow>;

/** The configuration file. After parsing, durations are milliseconds, and times are milliseconds since 1970. */
export const configSchema = z.strictObject({
  autonomy: autonomyLevelSchema.prefault('approve').describe('What may run without a person'),
  language: caseInsensitiveEnum(LANGUAGES, { zh: 'zh-CN' })
    .prefault('en')
    .describe('The language of reports, notifications and the dod command'),
  external_url: httpUrlSchema.optional().describe('The address at which people and Alertmanager reach dod-agent'),
  time_zone: timeZoneSchema
    .optional()
    .describe("The time zone of working hours and rotas, such as Asia/Singapore. Default: the machine's"),
  ...teamPolicySchemaFields,
  unattended: z
    .strictObject({
      attempts_per_target: z.int().nonnegative().default(2).describe('The most changes to one target in a day'),
      changes_per_hour: z
        .int()
        .nonnegative()
        .default(5)
        .describe('The most changes in an hour, to all targets together'),
    })
    .prefault({})
    .describe('The budget for changes that no person approved'),
  features: featuresConfig.prefault({}).describe('Switches for a gradual roll-out'),
  fall_back: autonomyFallbackConfig.prefault({}).describe('The limits past which a team falls back to approve'),
  retention: retentionConfig
    .prefault({})
    .describe('How long each kind of data is kept. Nothing that is open or in progress is deleted'),
  verification: z
    .strictObject({
      timeout: positiveDurationSchema.prefault('3m').describe('How long a fix has to take effect'),
      stable_for: durationSchema.prefault('30s').describe('How long the workload must then stay healthy'),
    })
    .prefault({}),
  users: z
    .array(
      z.strictObject({
        email: emailSchema,
        role: roleSchema,
        slack_id: nonEmptyStringSchema.optional().describe('Their Slack member id'),
      }),
    )
    .default([])
    .describe("People and their roles. A token that is named after a user never exceeds that user's role"),
  oidc: oidcConfig.optional().describe('Single sign-on for the dashboard'),
  teams: teamsConfig.default([]).describe('Who owns which namespaces, and who is on duty for them'),
  clusters: z
    .array(clusterConfig)
    .default([])
    .describe('The clusters that alerts come from. Without it, there is one: that of KUBECONFIG'),
  prometheus: prometheusConfig
    .optional()
    .describe('Where metrics are queried, for the cluster of alerts that have no cluster label'),
  metric_checks: z.array(metricCheckConfig).default([]).describe("Your own follow-up queries about an alert's metrics"),
  ...logStoreSchemaFields,
  ...toolChoiceSchemaFields,
  runbooks: z.array(runbookFolderConfig).default([]).describe('Folders of runbooks to index'),
  confluence: confluenceConfig.optional().describe('A wiki whose pages are indexed'),
  embeddings: embeddingsConfig.optional().describe('Adds search by meaning. It needs pgvector'),
  mcp_servers: z.array(mcpServerConfig).default([]).describe('Further tools for a model'),
  shell_mcp: shellMcpConfig,
  command_audit: commandAuditConfig.prefault({}).describe('Your own rules for commands on the nodes'),
  workload_mappings: z
    .array(workloadMappingConfig)
    .default([])
    .describe('Which workload an alert is about, where its labels do not say. The first that applies decides'),
  maintenance_windows: z
    .array(maintenanceWindow)
    .default([])
    .describe('Times during which matching alerts are silenced'),
  severities: z
    .record(z.string(), caseInsensitiveEnum(SEVERITIES))
    .default({})
    .describe('Your own words for a severity, beyond the built-in ones'),
  heartbeat_timeout: positiveDurationSchema
    .optional()
    .describe('How long Watchdog may be absent. Default: three of its intervals, at least 5m'),
  heartbeat: z
    .strictObject({ url: httpUrlSchema, interval: positiveDurationSchema.prefault('1m') })
    .optional()
    .describe('Fetched each time a synthetic alert has crossed dod-agent, so that its absence shows a fault'),
  alertmanagers: z
    .array(
      z.strictObject({
        url: httpUrlSchema,
        token: nonEmptyStringSchema.optional().describe('A bearer token'),
        cluster: nonEmptyStringSchema.optional().describe('The cluster whose alerts it holds. Default: all'),
      }),
    )
    .default([])
    .describe('Asked each minute which alerts still fire, to make up for lost resolves'),
  grafana: z
    .strictObject({
      hmac_secret: nonEmptyStringSchema
        .optional()
        .describe('When set, unified alerts must be signed with it, and then need no token'),
      signature_header: nonEmptyStringSchema
        .default('X-Grafana-Alerting-Signature')
        .describe('The header that holds the signature'),
      timestamp_header: nonEmptyStringSchema
        .optional()
        .describe('The header that holds the time of signing, if the contact point sends one'),
      ...grafanaPanelSchemaFields,
    })
    .prefault({}),
  webhooks: z.array(webhookConfig).default([]).describe('Where notifications are posted'),
  pagerduty: z.array(pagerdutyConfig).default([]).describe('PagerDuty services that get pages'),
  email: z.array(emailConfig).default([]).describe('Mail servers, and whom to write to'),
  seatalk: seatalkConfig.optional().describe('The SeaTalk bot'),
  seatalk_webhooks: z
    .array(seatalkWebhookConfig)
    .default([])
    .describe('System accounts of SeaTalk groups, which can only send'),
  slack: slackConfig.optional().describe('The Slack app'),
  jira: jiraConfig.optional().describe('Where a ticket is opened for an incident that nobody answers'),
  investigation: investigationConfig.prefault({}).describe('How a model investigates what code cannot decide'),
  remediation: remediationConfig.prefault({}).describe('Fixes on request, and the agent executor'),
  digest_interval: positiveDurationSchema
    .prefault('1h')
    .describe('How long info-level news is gathered into one digest'),
  models: modelsConfig.prefault({}).describe('Language models. With none, code alone investigates'),
  traces: otlpTraceExportConfig.optional().describe('Where OpenTelemetry traces are sent'),
  procedures: z.record(z.string(), procedureConfig).default({}).describe('By name: where each one runs'),
});
export type Config = z.infer<typeof configSchema>;

export function defaultConfig(): Config {
  return configSchema.parse({});
}
