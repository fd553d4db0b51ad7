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
export type { CommandRules } from './command-audit.ts';
export { ConfigError } from './config-error.ts';
export { learns } from './feature-flags.ts';
export type { JiraConfig } from './jira.ts';
export type { ConfluenceConfig, EmbeddingsConfig } from './knowledge.ts';
export { loadConfig, parseConfig } from './load.ts';
export { loadPolicy, withPolicy } from './load-policy.ts';
export { loadProcedures, type Procedure, parseSkill } from './load-procedures.ts';
export type { Budgets, ModelConfig } from './models.ts';
export type { Autonomy, AutoResolveRule, Condition, ForceEscalateRule } from './policy.ts';
export { autonomy } from './policy.ts';
export { type BackendSettings, backendKeys } from './procedure-backends.ts';
export { procedureConfig } from './procedures.ts';
export { type Config, configSchema, defaultConfig, type MaintenanceWindow } from './schema.ts';
export { policyOf, type TeamPolicy } from './team-policy.ts';
export { lineage, type Rotation, type Team } from './teams.ts';
export type * from './tools.ts';
export {
  duration,
  type Environment,
  environment,
  type Period,
  positiveDuration,
  type Role,
  role,
} from './value-schemas.ts';
export { warningsAbout } from './warnings.ts';
