export type { AutonomyLevel, AutoResolveRule, ForceEscalateRule, PolicyRuleCondition } from './autonomy-policy.ts';
export { autonomyLevelSchema } from './autonomy-policy.ts';
export type { SeatalkConfig, SlackConfig } from './chat-bots.ts';
export {
  type ClusterConfig,
  findClusterBackend,
  findClusterConfig,
  findPrometheusConfig,
  getKubectlContext,
  type PeerAgentConfig,
  type PrometheusConfig,
  requireNonPeerCluster,
} from './clusters.ts';
export type { CommandAuditRules } from './command-audit.ts';
export { ConfigError } from './config-error.ts';
export type { ConfluenceConfig, EmbeddingsConfig } from './confluence-and-embeddings.ts';
export { isLearningEnabled } from './feature-flags.ts';
export type { JiraConfig } from './jira.ts';
export type { ModelBudgets, ModelConfig } from './llm-models.ts';
export { loadConfig, loadConfigText, parseConfig, readConfigFile } from './load.ts';
export { loadDecisionPolicyFile, withPolicyOverrides } from './load-policy.ts';
export { type ConfiguredProcedure, loadProcedures, parseSkill } from './load-procedures.ts';
export { METRIC_UNITS, type MetricCheck, metricCheckConfig } from './metric-checks.ts';
export { findMetricDiagnosisSettings, type MetricDiagnosisSettings } from './metric-diagnosis-settings.ts';
export { type ProcedureBackendSettings, procedureBackendSchemaFields } from './procedure-backends.ts';
export { procedureConfig } from './procedures.ts';
export {
  type RequestMetricQueryConfig,
  requestMetricQueryConfig,
  type TraceStoreConfig,
} from './request-queries-and-trace-store.ts';
export { type Config, configSchema, defaultConfig, type MaintenanceWindow } from './schema.ts';
export { listSendOnlyChannels } from './send-only-channels.ts';
export { resolveTeamPolicy, type TeamPolicy } from './team-policy.ts';
export { listTeamAndAncestors, type OnCallRotation, type Team } from './teams.ts';
export type * from './tools.ts';
export {
  durationSchema,
  type Environment,
  environmentSchema,
  positiveDurationSchema,
  type Role,
  roleSchema,
  type WeeklyPeriod,
} from './value-schemas.ts';
export { listConfigWarnings } from './warnings.ts';
export { guessContentType, renderBodyTemplate } from './webhook-body-template.ts';
export type { WEBHOOK_TEMPLATE_FIELDS } from './webhook-template-fields.ts';
