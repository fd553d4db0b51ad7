import Anthropic from '@anthropic-ai/sdk';
import { transformJSONSchema } from '@anthropic-ai/sdk/lib/transform-json-schema';
import type { ModelConfig } from '@dod/config';
import { type JsonSchema, toJsonSchema } from '../estimate-tokens.ts';
import { toArgumentsObject } from '../lenient-json.ts';
import { parseTokenCount } from '../token-usage.ts';
import type { ChatMessage } from '../types.ts';
import type { ProviderReply, ProviderRequest, ProviderSender } from './provider.ts';
import { createRequestFormFallback } from './request-form-fallback.ts';
import { buildSdkOptions } from './sdk-options.ts';

const CACHED = { cache_control: { type: 'ephemeral' } } as const;
const ENDINGS: Record<string, ProviderReply['ending']> = {
  max_tokens: 'truncated',
  model_context_window_exceeded: 'truncated',
  pause_turn: 'truncated',
  refusal: 'refused',
  schema_enforcement_failed: 'invalid_output',
};

function toBlocks(message: ChatMessage): Anthropic.ContentBlockParam[] {
  const { content } = message;
  if (message.role === 'tool')
    return [{ type: 'tool_result', tool_use_id: message.toolCallId, content, is_error: message.isError ?? false }];
  const text = content.trim() ? [{ type: 'text' as const, text: content }] : [];
  if (message.role === 'user') return text;
  const { thoughts, toolCalls = [] } = message;
  // A thinking block is signed together with all that precedes it, so a reply goes back exactly as it came.
  if (Array.isArray(thoughts) && toolCalls.length > 0) return thoughts as Anthropic.ContentBlockParam[];
  return [
    ...text,
    ...toolCalls.map(({ id, name, args }) => ({ type: 'tool_use' as const, id, name, input: toArgumentsObject(args) })),
  ];
}

/** The results of calls that were made together go back in one turn. */
function toTurns(messages: ChatMessage[]): Anthropic.MessageParam[] {
  const turns: { role: 'user' | 'assistant'; content: Anthropic.ContentBlockParam[] }[] = [];
  for (const message of messages) {
    const role = message.role === 'assistant' ? 'assistant' : 'user';
    const content = toBlocks(message);
    const last = turns.at(-1);
    if (last?.role === role) last.content.push(...content);
    else if (content.length > 0) turns.push({ role, content });
  }
  return turns;
}

/** The API enforces only closed, typed objects. To close a map of free keys would leave it always empty. */
function toStrictSchema(schema: JsonSchema | undefined): JsonSchema | undefined {
  if (schema?.type !== 'object' || JSON.stringify(schema).includes('"additionalProperties":{')) return undefined;
  try {
    return transformJSONSchema(schema);
  } catch {
    return undefined;
  }
}

function toReply({ content: blocks, stop_reason: reason, usage }: Anthropic.Message): ProviderReply {
  if (!Array.isArray(blocks)) throw new Error('what the server sent is not a message');
  const content = blocks.flatMap((block) => (block.type === 'text' ? block.text : [])).join('');
  return {
    message: {
      role: 'assistant',
      content,
      toolCalls: blocks.flatMap((block) =>
        block.type === 'tool_use' ? { id: block.id, name: block.name, args: block.input } : [],
      ),
      ...(blocks.some(({ type }) => type === 'thinking' || type === 'redacted_thinking') && { thoughts: blocks }),
    },
    ending: ENDINGS[reason ?? ''] ?? 'finished',
    tokens: {
      inputTokens: parseTokenCount(usage?.input_tokens),
      outputTokens: parseTokenCount(usage?.output_tokens),
      cacheReadTokens: parseTokenCount(usage?.cache_read_input_tokens),
      cacheWriteTokens: parseTokenCount(usage?.cache_creation_input_tokens),
    },
    written: JSON.stringify(blocks),
  };
}

export function connect(config: ModelConfig): ProviderSender {
  // The SDK adds /v1 itself.
  const baseURL = config.base_url?.replace(/\/v1(?:\/messages)?\/?$/, '') ?? 'https://api.anthropic.com';
  const client = new Anthropic({ ...buildSdkOptions(config), baseURL, openTelemetry: false });
  const withFormat = createRequestFormFallback([true, false]);

  async function send(call: ProviderRequest, schema?: JsonSchema): Promise<ProviderReply> {
    const { system, messages, tools = [], signal, onText } = call;
    const body: Anthropic.MessageCreateParamsNonStreaming = {
      ...config.extra_body,
      model: config.model,
      max_tokens: call.maxTokens,
      messages: toTurns(messages),
    };
    if (system) body.system = [{ type: 'text', text: system, ...CACHED }];
    if (schema) body.output_config = { ...body.output_config, format: { type: 'json_schema', schema } };
    if (tools.length > 0) {
      body.tools = tools.map(({ name, description, parameters }) => ({
        name,
        description,
        input_schema: { ...toJsonSchema(parameters), type: 'object' },
      }));
      // A conversation with tools is sent again at each step, so all of it is worth caching.
      Object.assign(body, CACHED);
    }
    if (!onText) return toReply(await client.messages.create(body, { signal }));
    const stream = client.messages.stream(body, { signal }).on('text', (text) => onText(text));
    return toReply(await stream.finalMessage());
  }

  return (call) => {
    const schema = toStrictSchema(call.schema);
    return schema ? withFormat((isTaken) => send(call, isTaken ? schema : undefined)) : send(call);
  };
}
