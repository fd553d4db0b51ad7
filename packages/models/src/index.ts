export { ModelError } from './errors.ts';
export type { Message, Model, Models, Prompt, ToolSpec } from './model.ts';
export { createModels } from './models.ts';
export type { Ledger, Session, SessionKey } from './session.ts';
export { estimateTokens } from './tokens.ts';
export { totalTokens, type Usage } from './usage.ts';
