export { type BackendSettings, backendKeys } from './backends.ts';
export type { SeatalkConfig, SlackConfig } from './chats.ts';
export {
  backEndOf,
  type ClusterConfig,
  contextForAdvice,
  findCluster,
  ownCluster,
  type PeerConfig,
  prometheusOf,
} from './clusters.ts';
export type { CommandRules } from './commands.ts';
export type { JiraConfig } from './jira.ts';
export type { ConfluenceConfig, EmbeddingsConfig } from './knowledge.ts';
export { loadConfig, parseConfig } from './load.ts';
export type { Budgets, ModelConfig } from './models.ts';
export type { Autonomy, AutoResolveRule, Condition, ForceEscalateRule, TeamPolicy } from './policy.ts';
export { autonomy, policyOf } from './policy.ts';
export { loadPolicy, withPolicy } from './policy-only.ts';
export { ConfigError } from './problems.ts';
export { procedureConfig } from './procedures.ts';
export { learns } from './roll-out.ts';
export { type Config, configSchema, defaultConfig, type MaintenanceWindow } from './schema.ts';
export { loadProcedures, type Procedure, parseSkill } from './skills.ts';
export { lineage, type Rotation, type Team } from './teams.ts';
export type {
  ElasticsearchConfig,
  LokiConfig,
  McpAddressConfig,
  McpServerConfig,
  RunbookFolder,
  ToolGroup,
} from './tools.ts';
export {
  duration,
  type Environment,
  environment,
  type Period,
  positiveDuration,
  type Role,
  role,
} from './values.ts';
export { warningsAbout } from './warnings.ts';
