import Anthropic from '@anthropic-ai/sdk';
import { transformJSONSchema } from '@anthropic-ai/sdk/lib/transform-json-schema';
import type { ModelConfig } from '@dod/config';
import { asObject } from '../json.ts';
import type { Message } from '../model.ts';
import { type JsonSchema, jsonSchemaOf } from '../tokens.ts';
import { reported } from '../usage.ts';
import { createFallbacks } from './fallbacks.ts';
import type { Answer, Call, Provider } from './provider.ts';
import { clientOptions } from './transport.ts';

const CACHED = { cache_control: { type: 'ephemeral' } } as const;
const ENDINGS: Record<string, Answer['ending']> = {
  max_tokens: 'truncated',
  model_context_window_exceeded: 'truncated',
  pause_turn: 'truncated',
  refusal: 'refused',
  schema_enforcement_failed: 'invalid_output',
};

function blocksOf(message: Message): Anthropic.ContentBlockParam[] {
  const { content } = message;
  if (message.role === 'tool')
    return [{ type: 'tool_result', tool_use_id: message.toolCallId, content, is_error: message.isError ?? false }];
  const text = content.trim() ? [{ type: 'text' as const, text: content }] : [];
  if (message.role === 'user') return text;
  const { thoughts, toolCalls = [] } = message;
  return [
    ...(Array.isArray(thoughts) && toolCalls.length > 0 ? (thoughts as Anthropic.ThinkingBlockParam[]) : []),
    ...text,
    ...toolCalls.map(({ id, name, args }) => ({ type: 'tool_use' as const, id, name, input: asObject(args) })),
  ];
}

/** The results of calls that were made together go back in one turn. */
function turnsOf(messages: Message[]): Anthropic.MessageParam[] {
  const turns: { role: 'user' | 'assistant'; content: Anthropic.ContentBlockParam[] }[] = [];
  for (const message of messages) {
    const role = message.role === 'assistant' ? 'assistant' : 'user';
    const content = blocksOf(message);
    const last = turns.at(-1);
    if (last?.role === role) last.content.push(...content);
    else if (content.length > 0) turns.push({ role, content });
  }
  return turns;
}

/** The API enforces only closed, typed objects. To close a map of free keys would leave it always empty. */
function enforceable(schema: JsonSchema | undefined): JsonSchema | undefined {
  if (schema?.type !== 'object' || JSON.stringify(schema).includes('"additionalProperties":{')) return undefined;
  try {
    return transformJSONSchema(schema);
  } catch {
    return undefined;
  }
}

function answerOf({ content: blocks, stop_reason: reason, usage }: Anthropic.Message): Answer {
  if (!Array.isArray(blocks)) throw new Error('what the server sent is not a message');
  const content = blocks.flatMap((block) => (block.type === 'text' ? block.text : [])).join('');
  return {
    message: {
      role: 'assistant',
      content,
      toolCalls: blocks.flatMap((block) =>
        block.type === 'tool_use' ? { id: block.id, name: block.name, args: block.input } : [],
      ),
      thoughts: blocks.filter(({ type }) => type === 'thinking' || type === 'redacted_thinking'),
    },
    ending: ENDINGS[reason ?? ''] ?? 'finished',
    tokens: {
      inputTokens: reported(usage?.input_tokens),
      outputTokens: reported(usage?.output_tokens),
      cacheReadTokens: reported(usage?.cache_read_input_tokens),
      cacheWriteTokens: reported(usage?.cache_creation_input_tokens),
    },
    written: JSON.stringify(blocks),
  };
}

export function connect(config: ModelConfig): Provider {
  // The SDK adds /v1 itself.
  const baseURL = config.base_url?.replace(/\/v1(?:\/messages)?\/?$/, '') ?? 'https://api.anthropic.com';
  const client = new Anthropic({ ...clientOptions(config), baseURL, openTelemetry: false });
  const withFormat = createFallbacks([true, false]);

  async function send(call: Call, schema?: JsonSchema): Promise<Answer> {
    const { system, messages, tools = [], signal, onText } = call;
    const body: Anthropic.MessageCreateParamsNonStreaming = {
      ...config.extra_body,
      model: config.model,
      max_tokens: call.maxTokens,
      messages: turnsOf(messages),
    };
    if (system) body.system = [{ type: 'text', text: system, ...CACHED }];
    if (schema) body.output_config = { ...body.output_config, format: { type: 'json_schema', schema } };
    if (tools.length > 0) {
      body.tools = tools.map(({ name, description, parameters }) => ({
        name,
        description,
        input_schema: { ...jsonSchemaOf(parameters), type: 'object' },
      }));
      // A conversation with tools is sent again at each step, so all of it is worth caching.
      Object.assign(body, CACHED);
    }
    if (!onText) return answerOf(await client.messages.create(body, { signal }));
    const stream = client.messages.stream(body, { signal }).on('text', (text) => onText(text));
    return answerOf(await stream.finalMessage());
  }

  return (call) => {
    const schema = enforceable(call.schema);
    return schema ? withFormat((isTaken) => send(call, isTaken ? schema : undefined)) : send(call);
  };
}
