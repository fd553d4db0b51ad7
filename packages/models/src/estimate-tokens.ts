import * as z from 'zod';
import { type ChatMessage, type Prompt, type ToolSpec } from './types.ts';

/** What a chat template adds around a message or a tool, and once for its instructions on calling tools. */
const FRAME_TOKENS = 8;
const TOOL_PREAMBLE_TOKENS = 120;

/** In twelfths of a token. Qwen spends a token on each digit, and logs are full of them. */
function characterWeight(code: number): number {
  if (code > 127) return 15;
  if (code >= 48 && code <= 57) return 12;
  return code === 32 || (code >= 97 && code <= 122) ? 4 : 7;
}

/** Meant to err on the high side, since each model has its own tokenizer. */
export function estimateTokens(text: string): number {
  let twelfths = 0;
  for (let index = 0; index < text.length; index++) twelfths += characterWeight(text.charCodeAt(index));
  return Math.ceil(twelfths / 12);
}

export type JsonSchema = Record<string, unknown>;

export function toJsonSchema(schema: z.ZodType): JsonSchema {
  const { $schema: _, ...rest } = z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' });
  return rest;
}

function messageTokens(message: ChatMessage): number {
  const { toolCalls, thoughts } = message.role === 'assistant' ? message : {};
  if (Array.isArray(thoughts) && toolCalls?.length) return FRAME_TOKENS + estimateTokens(JSON.stringify(thoughts));
  const extras = toolCalls?.length ? JSON.stringify([toolCalls, thoughts]) : '';
  return FRAME_TOKENS + estimateTokens(message.content) + estimateTokens(extras);
}

export function estimatePromptTokens({ system, messages, tools = [] }: Prompt): number {
  const toolTokens = ({ name, description, parameters }: ToolSpec): number =>
    FRAME_TOKENS + estimateTokens(JSON.stringify({ name, description, parameters: toJsonSchema(parameters) }));
  const fixed = FRAME_TOKENS + estimateTokens(system) + (tools.length > 0 ? TOOL_PREAMBLE_TOKENS : 0);
  return [...tools.map(toolTokens), ...messages.map(messageTokens)].reduce((sum, part) => sum + part, fixed);
}
