export { ModelError, type ModelFailure } from './errors.ts';
export type { Completion, Message, Model, ModelRequest, Models, Prompt, ToolCall, ToolSpec } from './model.ts';
export { createModels } from './models.ts';
export type { Ledger, Session, SessionKey } from './session.ts';
export { estimateTokens } from './tokens.ts';
export { totalTokens, type Usage } from './usage.ts';
