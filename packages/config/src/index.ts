export { guessContentType, renderBodyTemplate } from './body-template.ts';
export { listSendOnlyChannels } from './channels.ts';
export type { SeatalkConfig, SlackConfig } from './chats.ts';
export {
  type ClusterConfig,
  findCluster,
  findClusterBackend,
  findPrometheusConfig,
  getKubectlContext,
  type PeerConfig,
  type PrometheusConfig,
  requireOwnCluster,
} from './clusters.ts';
export type { CommandRules } from './command-audit.ts';
export { ConfigError } from './config-error.ts';
export { isLearningEnabled } from './feature-flags.ts';
export type { JiraConfig } from './jira.ts';
export type { ConfluenceConfig, EmbeddingsConfig } from './knowledge.ts';
export { loadConfig, loadConfigText, parseConfig, readConfigFile } from './load.ts';
export { loadPolicy, withPolicyOverrides } from './load-policy.ts';
export { type ConfiguredProcedure, loadProcedures, parseSkill } from './load-procedures.ts';
export { type MetricCheck, metricCheckConfig } from './metric-checks.ts';
export { findMetricSettings, type MetricSettings } from './metrics.ts';
export type { ModelBudgets, ModelConfig } from './models.ts';
export type { Autonomy, AutoResolveRule, ForceEscalateRule, RuleCondition } from './policy.ts';
export { autonomySchema } from './policy.ts';
export { type BackendSettings, procedureBackendKeys } from './procedure-backends.ts';
export { procedureConfig } from './procedures.ts';
export { type Config, configSchema, defaultConfig, type MaintenanceWindow } from './schema.ts';
export { type RequestQueryConfig, requestQueryConfig, type TraceStoreConfig } from './service-metrics.ts';
export { resolveTeamPolicy, type TeamPolicy } from './team-policy.ts';
export { listTeamAndAncestors, type Rotation, type Team } from './teams.ts';
export type { TEMPLATE_FIELDS } from './template-fields.ts';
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
