import type * as z from 'zod';
import type { BudgetSession, BudgetSessionKey } from './budget-session.ts';
import type { PricedTokenUsage } from './token-usage.ts';

export interface ToolSpec {
  name: string;
  description: string;
  parameters: z.ZodType;
}

export interface ToolCall {
  id: string;
  /** It may name a tool that was never offered. */
  name: string;
  /** Unchecked. Arguments that are not JSON stay the text that the model wrote. */
  args: unknown;
  /** What the provider attached to the call and wants back with it, such as Gemini's thought signature. */
  extraContent?: unknown;
}

export interface AssistantMessage {
  role: 'assistant';
  content: string;
  toolCalls?: ToolCall[];
  /** What the provider wants back unchanged beside the tool calls: DeepSeek's reasoning, or all of Anthropic's blocks. */
  thoughts?: string | object[];
}

export type ChatMessage =
  | { role: 'user'; content: string }
  | AssistantMessage
  | { role: 'tool'; toolCallId: string; content: string; isError?: boolean };

export interface Prompt {
  /** Providers cache it, so it should hold no time or id. */
  system: string;
  messages: ChatMessage[];
  tools?: ToolSpec[];
}

export interface ModelRequest extends Prompt {
  signal: AbortSignal;
  session: BudgetSession;
  /** What the call is for, such as `plan`. It names the span. */
  purpose?: string;
  /** With it the answer is streamed. It gets the text, without thoughts and tool markup. */
  onToken?: ((text: string) => void) | undefined;
}

interface Completion {
  text: string;
  toolCalls: ToolCall[];
  usage: PricedTokenUsage;
  /** The turn to append to `messages`, before one `tool` message for each call. */
  message: AssistantMessage;
}

/** Every failure is a `ModelError`. */
export interface Model {
  name: string;
  /** Prompt and answer together. */
  contextTokens: number;
  /** The tokens that this prompt may still grow by and leave room for the longest answer. Negative when it is over. */
  roomAfter(prompt: Prompt, schema?: z.ZodType): number;
  complete(request: ModelRequest): Promise<Completion>;
  /** The schema is added to the prompt. An answer that does not fit it gets one chance of repair. */
  structured<T>(schema: z.ZodType<T>, request: Omit<ModelRequest, 'tools' | 'onToken'>): Promise<T>;
}

export interface ConfiguredModels {
  light: Model;
  power: Model;
  /** Opens the budget of one investigation or question. */
  session(key: BudgetSessionKey): BudgetSession;
}
