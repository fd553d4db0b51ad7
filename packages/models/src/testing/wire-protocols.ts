// The two wire protocols of the model stand-in: how each reads a request, what it refuses, and how it writes a reply.
import { createHash } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';

export type Protocol = 'anthropic' | 'openai';

/** A request, in one shape for both protocols. */
export interface ModelRequest {
  protocol: Protocol;
  model: string;
  system: string;
  messages: { role: 'user' | 'assistant' | 'tool'; content: string }[];
  /** The system prompt and every message, as one text. */
  prompt: string;
  tools: string[];
  /** The schema that the server was asked to enforce, if any. */
  schema: any;
  headers: IncomingHttpHeaders;
  body: any;
  raw: string;
  /** Why it got a 400 without reaching the script. */
  refused?: string;
}

export interface ModelReply {
  text?: string;
  /** Sent as the text. */
  json?: unknown;
  /** A thinking block, or `reasoning_content`. */
  thinking?: string;
  /** Over openai, `args` that is a string is sent as it is, so that it can be broken JSON. */
  toolCalls?: { name: string; args?: unknown }[];
  stop?: 'length' | 'refusal';
  noUsage?: boolean;
  cachedTokens?: number;
  /** An error, whose message is `text`. */
  status?: number;
  headers?: Record<string, string>;
  /** In place of the protocol's body. */
  rawBody?: string;
  /** Never answers, or ends a stream halfway. */
  fault?: 'hang' | 'cut';
}

type ParsedRequest = Pick<ModelRequest, 'system' | 'messages' | 'tools' | 'schema'>;
interface TokenCounts {
  input: number;
  output: number;
}

export interface WireProtocol {
  read(body: any): ParsedRequest;
  /** Why the real server would answer 400. */
  validate(body: any, headers: Record<string, unknown>): string | false | undefined;
  error(message: string): object;
  completion(reply: ModelReply, counts: TokenCounts, body: any): object;
  events(reply: ModelReply, counts: TokenCounts, body: any): string[];
}

const textOf = (content: any): string =>
  Array.isArray(content) ? content.map((block) => block.text ?? '').join('') : (content ?? '');
const splitIntoChunks = (text = ''): string[] => text.match(/.{1,5}/gsu) ?? [];
const argumentsText = (args: unknown): string => (typeof args === 'string' ? args : JSON.stringify(args ?? {}));
const callId = (): string => `call_${crypto.randomUUID().slice(0, 8)}`;

function isUnsupportedSchema(schema: any): boolean {
  if (typeof schema !== 'object' || schema === null) return false;
  if (schema.type === 'object' && schema.additionalProperties !== false) return true;
  return (
    ['minimum', 'maximum', 'minLength', 'maxLength'].some((key) => typeof schema[key] === 'number') ||
    Object.values(schema).some(isUnsupportedSchema)
  );
}

function checkToolResults(asked: string[], answered: string[]): string | false {
  return asked.toSorted().join() !== answered.toSorted().join() && 'each tool call needs exactly one result';
}

/** A thinking block is bound to the system prompt, the tools and every turn before it. */
const signPrefix = ({ system, tools, messages }: any, turns = messages.length): string =>
  createHash('sha256')
    .update(JSON.stringify([system, tools, messages.slice(0, turns)]))
    .digest('hex')
    .slice(0, 16);

const hasBrokenSignature = (body: any): boolean =>
  body.messages.some(
    ({ content }: any, turn: number) =>
      Array.isArray(content) &&
      content.some(
        ({ type, signature }, place) => type === 'thinking' && signature !== `${signPrefix(body, turn)}${place}`,
      ),
  );

function anthropicMessage(reply: ModelReply, { input, output }: TokenCounts, body: any): any {
  const { text, thinking, toolCalls = [], cachedTokens = 0 } = reply;
  const stops = { length: 'max_tokens', refusal: 'refusal' };
  return {
    id: 'msg_1',
    type: 'message',
    role: 'assistant',
    model: 'stand-in',
    content: [
      ...(thinking ? [{ type: 'thinking', thinking, signature: `${signPrefix(body)}0` }] : []),
      ...(text ? [{ type: 'text', text }] : []),
      ...(thinking && text && toolCalls.length > 0
        ? [{ type: 'thinking', thinking, signature: `${signPrefix(body)}2` }]
        : []),
      ...toolCalls.map(({ name, args }) => ({ type: 'tool_use', id: callId(), name, input: args ?? {} })),
    ],
    stop_reason: reply.stop ? stops[reply.stop] : toolCalls.length > 0 ? 'tool_use' : 'end_turn',
    usage: reply.noUsage
      ? {}
      : {
          input_tokens: input - cachedTokens,
          output_tokens: output,
          cache_read_input_tokens: cachedTokens,
          cache_creation_input_tokens: null,
        },
  };
}

export const anthropic: WireProtocol = {
  read: (body) => ({
    system: textOf(body.system),
    messages: body.messages.flatMap(({ role, content }: any) => {
      const blocks = Array.isArray(content) ? content : [];
      const results = blocks
        .filter(({ type }) => type === 'tool_result')
        .map((block) => ({ role: 'tool', content: textOf(block.content) }));
      return results.length > 0 && !textOf(content) ? results : [...results, { role, content: textOf(content) }];
    }),
    tools: (body.tools ?? []).map(({ name }: any) => name),
    schema: body.output_config?.format?.schema,
  }),
  validate(body, headers) {
    const blocks = body.messages.flatMap(({ content }: any) => content);
    const ids = (type: string, key: string) =>
      blocks.filter((block: any) => block.type === type).map((block: any) => block[key]);
    return (
      (!headers['anthropic-version'] && 'anthropic-version is required') ||
      (!body.max_tokens && 'max_tokens is required') ||
      (['temperature', 'top_p', 'top_k'].some((key) => key in body) && 'sampling parameters are not supported') ||
      (body.messages.at(-1)?.role !== 'user' && 'the conversation must end with a user turn') ||
      (ids('text', 'text').some((text: string) => !text.trim()) && 'text blocks must not be empty') ||
      (JSON.stringify(body).split('"cache_control":').length > 5 && 'at most 4 blocks may have cache_control') ||
      (isUnsupportedSchema(body.output_config?.format?.schema) && 'the schema is outside the supported subset') ||
      (hasBrokenSignature(body) && 'a thinking block, or something before it, was modified') ||
      checkToolResults(ids('tool_use', 'id'), ids('tool_result', 'tool_use_id'))
    );
  },
  error: (message) => ({ type: 'error', error: { type: 'api_error', message }, request_id: 'req_1' }),
  completion: anthropicMessage,
  events(reply, counts, body) {
    const { content, stop_reason, ...message } = anthropicMessage(reply, counts, body);
    const blocks = content.flatMap((block: any, index: number) => {
      const [empty, deltas] = {
        text: [{ text: '' }, splitIntoChunks(block.text).map((text) => ({ type: 'text_delta', text }))],
        thinking: [{ thinking: '' }, [{ type: 'thinking_delta', thinking: block.thinking }]],
        tool_use: [
          { input: {} },
          splitIntoChunks(argumentsText(block.input)).map((part) => ({ type: 'input_json_delta', partial_json: part })),
        ],
      }[block.type as 'text'] as [object, object[]];
      return [
        { type: 'content_block_start', index, content_block: { ...block, ...empty } },
        ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
        { type: 'content_block_stop', index },
      ];
    });
    return [
      { type: 'message_start', message: { ...message, content: [], stop_reason: null } },
      ...blocks,
      { type: 'message_delta', delta: { stop_reason }, usage: message.usage },
      { type: 'message_stop' },
    ].map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
  },
};

function openaiCompletion(reply: ModelReply, { input, output }: TokenCounts, { model }: any): any {
  const { text = null, thinking, toolCalls, cachedTokens = 0 } = reply;
  const calls = toolCalls?.map(({ name, args }) => ({
    id: callId(),
    type: 'function',
    function: { name, arguments: argumentsText(args) },
    ...(model.startsWith('gemini-3') && { extra_content: { google: { thought_signature: 'signed' } } }),
  }));
  const stops = { length: 'length', refusal: 'content_filter' };
  const message = { role: 'assistant', content: text, reasoning_content: thinking, tool_calls: calls };
  return {
    id: 'chatcmpl-1',
    object: 'chat.completion',
    choices: [{ index: 0, message, finish_reason: reply.stop ? stops[reply.stop] : calls ? 'tool_calls' : 'stop' }],
    usage: reply.noUsage
      ? undefined
      : { prompt_tokens: input, completion_tokens: output, prompt_tokens_details: { cached_tokens: cachedTokens } },
  };
}

export const openai: WireProtocol = {
  read: (body) => ({
    system: textOf(body.messages.find(({ role }: any) => role === 'system')?.content),
    messages: body.messages
      .filter(({ role }: any) => role !== 'system')
      .map(({ role, content }: any) => ({ role, content: textOf(content) })),
    tools: (body.tools ?? []).map((tool: any) => tool.function.name),
    schema: body.response_format?.json_schema?.schema,
  }),
  validate: ({ model, messages, tools, response_format: format, stream, stream_options: options, reasoning_effort }) =>
    (model.startsWith('gpt-5.6') &&
      tools &&
      reasoning_effort !== 'none' &&
      'Function tools with reasoning_effort are not supported') ||
    (model.startsWith('gemini-3') &&
      messages.some(({ tool_calls }: any) => tool_calls && !tool_calls[0].extra_content?.google.thought_signature) &&
      'a function call is missing its thought_signature') ||
    (tools?.length === 0 && 'tools must not be empty') ||
    (options && !stream && 'stream_options needs stream') ||
    (format?.type === 'json_object' && !/json/i.test(JSON.stringify(messages)) && 'the prompt must say json') ||
    checkToolResults(
      messages.flatMap((message: any) => message.tool_calls ?? []).map(({ id }: any) => id),
      messages.flatMap((message: any) => message.tool_call_id ?? []),
    ),
  error: (message) => ({ error: { type: 'invalid_request_error', message } }),
  completion: openaiCompletion,
  events(reply, counts, body) {
    const { choices, usage } = openaiCompletion(reply, counts, body);
    const deltas = [
      { role: 'assistant' },
      ...splitIntoChunks(reply.thinking).map((part) => ({ reasoning_content: part })),
      ...splitIntoChunks(reply.text).map((content) => ({ content })),
      ...(choices[0].message.tool_calls ?? []).flatMap(
        ({ id, extra_content, function: { name, arguments: args } }: any, index: number) => [
          { tool_calls: [{ index, id, extra_content, type: 'function', function: { name, arguments: '' } }] },
          ...splitIntoChunks(args).map((part) => ({ tool_calls: [{ index, function: { arguments: part } }] })),
        ],
      ),
    ];
    const chunks = [
      ...deltas.map((delta) => ({ choices: [{ index: 0, delta, finish_reason: null }] })),
      { choices: [{ index: 0, delta: {}, finish_reason: choices[0].finish_reason }] },
      ...(body.stream_options?.include_usage ? [{ choices: [], usage }] : []),
    ];
    return [...chunks.map((chunk) => JSON.stringify(chunk)), '[DONE]'].map((data) => `data: ${data}\n\n`);
  },
};
