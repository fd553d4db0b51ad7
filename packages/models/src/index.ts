export type { BudgetSession, BudgetSessionKey, UsageRecorder } from './budget-session.ts';
export { createModels } from './create-models.ts';
export { ModelError } from './errors.ts';
export { estimateTokens } from './estimate-tokens.ts';
export { type PricedTokenUsage, totalTokens } from './token-usage.ts';
export type { ChatMessage, ConfiguredModels, Model, Prompt, ToolSpec } from './types.ts';
