export type { BudgetSession, BudgetSessionKey, UsageRecorder } from './budget-session.ts';
export { createModels } from './create-models.ts';
export { ModelError } from './errors.ts';
export { estimateTokens } from './tokens.ts';
export type { Message, Model, Models, Prompt, ToolSpec } from './types.ts';
export { totalTokens, type Usage } from './usage.ts';
