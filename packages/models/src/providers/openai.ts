import type { ModelConfig } from '@dod/config';
import OpenAI from 'openai';
import { toJsonSchema } from '../estimate-tokens.ts';
import { toArgumentsObject } from '../lenient-json.ts';
import { createMarkupFilter, THINK_END_TAG } from '../thought-and-tool-markup.ts';
import type { ChatMessage } from '../types.ts';
import { appendReplyChunk, type PartialReply, toProviderReply } from './openai-reply.ts';
import type { ProviderRequest, ProviderSender } from './provider.ts';
import { createRequestFormFallback } from './request-form-fallback.ts';
import { buildSdkOptions } from './sdk-options.ts';

type Body = OpenAI.ChatCompletionCreateParamsNonStreaming;

function toTurn(message: ChatMessage): OpenAI.ChatCompletionMessageParam {
  const { role, content } = message;
  if (role === 'tool') return { role, tool_call_id: message.toolCallId, content };
  if (role === 'user' || !message.toolCalls?.length) return { role, content };
  return {
    role,
    content,
    tool_calls: message.toolCalls.map(({ id, name, args, extraContent }) => ({
      id,
      extra_content: extraContent,
      type: 'function',
      function: { name, arguments: JSON.stringify(toArgumentsObject(args)) },
    })),
    ...(typeof message.thoughts === 'string' && { reasoning_content: message.thoughts }),
  };
}

export function connect(config: ModelConfig): ProviderSender {
  const baseURL = config.base_url?.replace(/\/chat\/completions\/?$/, '');
  const { completions } = new OpenAI({ ...buildSdkOptions(config), baseURL }).chat;
  const withFormat = createRequestFormFallback(['json_schema', 'json_object', 'none'] as const);
  const withStreaming = createRequestFormFallback([{ stream_options: { include_usage: true } }, {}]);
  let limitField = 'max_tokens';
  let toolOptions = {};
  let omitsOpeningTag = false;

  const buildBody = ({ system, messages, tools = [], maxTokens }: ProviderRequest): Body => ({
    ...config.extra_body,
    model: config.model,
    [limitField]: maxTokens,
    messages: [{ role: 'system', content: system }, ...messages.map(toTurn)],
    ...(tools.length > 0 && {
      ...toolOptions,
      tools: tools.map(({ name, description, parameters }) => ({
        type: 'function',
        function: { name, description, parameters: toJsonSchema(parameters) },
      })),
    }),
  });

  function sendUnstreamed(body: Body, { schema, signal }: ProviderRequest): Promise<unknown> {
    if (schema?.type !== 'object') return completions.create(body, { signal });
    const formats = {
      json_schema: { response_format: { type: 'json_schema', json_schema: { name: 'answer', schema } } },
      json_object: { response_format: { type: 'json_object' } },
      none: {},
    } as const;
    return withFormat((form) => completions.create({ ...body, ...formats[form] }, { signal }));
  }

  async function read(call: ProviderRequest): Promise<PartialReply> {
    const { signal, onText } = call;
    const body = buildBody(call);
    const draft: PartialReply = { content: '', reasoning: '', calls: [] };
    if (onText) {
      const pass = createMarkupFilter(onText, omitsOpeningTag);
      const stream = await withStreaming((form) => completions.create({ ...body, ...form, stream: true }, { signal }));
      let chunks = 0;
      for await (const chunk of stream) {
        chunks++;
        pass(appendReplyChunk(draft, chunk));
      }
      // No chunk at all comes from a server that cannot stream.
      if (chunks > 0) return draft;
    }
    appendReplyChunk(draft, await sendUnstreamed(body, call));
    return draft;
  }

  /** OpenAI's reasoning models say only with a 400 what they need. Each change is kept for later requests. */
  async function readAdapting(call: ProviderRequest): Promise<PartialReply> {
    const sent = buildBody(call);
    try {
      return await read(call);
    } catch (error) {
      if (!(error instanceof OpenAI.APIError && error.status === 400)) throw error;
      const refusesReasoning = error.param === 'reasoning_effort' || /reasoning_effort/.test(error.message);
      // They know the limit only by its newer name, which other servers ignore.
      if (
        error.code === 'unsupported_parameter' &&
        error.param === 'max_tokens' &&
        'max_tokens' in sent &&
        !config.extra_body?.max_tokens
      )
        limitField = 'max_completion_tokens';
      // The newest take tools on this endpoint only with their reasoning off.
      else if (refusesReasoning && sent.tools && sent.reasoning_effort !== 'none')
        toolOptions = { reasoning_effort: 'none' };
      else throw error;
      return readAdapting(call);
    }
  }

  return async (call) => {
    const draft = await readAdapting(call);
    omitsOpeningTag = draft.content.includes(THINK_END_TAG) && !draft.content.includes('<think>');
    return toProviderReply(draft, call.tools ?? []);
  };
}
