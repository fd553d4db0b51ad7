import type { JsonSchema } from '../estimate-tokens.ts';
import type { TokenCounts } from '../token-usage.ts';
import type { AssistantMessage, Prompt } from '../types.ts';

export interface ProviderRequest extends Prompt {
  /** The shape of the answer, for a server that can enforce one. The prompt states it too. */
  schema: JsonSchema | undefined;
  maxTokens: number;
  signal: AbortSignal;
  /** With it the answer is streamed. */
  onText: ((text: string) => void) | undefined;
}

export interface ProviderReply {
  message: Required<Omit<AssistantMessage, 'thoughts'>> & Pick<AssistantMessage, 'thoughts'>;
  ending: 'finished' | 'truncated' | 'refused' | 'invalid_output';
  /** Zero where the server did not say. */
  tokens: TokenCounts;
  /** All that the model wrote, for when the server did not count it. */
  written: string;
}

/** One request on one wire protocol. It throws the errors of its SDK. */
export type ProviderSender = (call: ProviderRequest) => Promise<ProviderReply>;
