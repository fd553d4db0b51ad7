import type { ModelConfig } from '@dod/config';
import OpenAI from 'openai';
import { asObject } from '../json.ts';
import { createTextFilter, END_THINK } from '../markup.ts';
import type { Message } from '../model.ts';
import { jsonSchemaOf } from '../tokens.ts';
import { createFallbacks } from './fallbacks.ts';
import { addChunk, answerOf, type Draft } from './openai-reply.ts';
import type { Call, Provider } from './provider.ts';
import { clientOptions } from './transport.ts';

type Body = OpenAI.ChatCompletionCreateParamsNonStreaming;

function turnOf(message: Message): OpenAI.ChatCompletionMessageParam {
  const { role, content } = message;
  if (role === 'tool') return { role, tool_call_id: message.toolCallId, content };
  if (role === 'user' || !message.toolCalls?.length) return { role, content };
  return {
    role,
    content,
    tool_calls: message.toolCalls.map(({ id, name, args }) => ({
      id,
      type: 'function',
      function: { name, arguments: JSON.stringify(asObject(args)) },
    })),
    ...(typeof message.thoughts === 'string' && { reasoning_content: message.thoughts }),
  };
}

export function connect(config: ModelConfig): Provider {
  const baseURL = config.base_url?.replace(/\/chat\/completions\/?$/, '');
  const { completions } = new OpenAI({ ...clientOptions(config), baseURL }).chat;
  const withFormat = createFallbacks(['json_schema', 'json_object', 'none'] as const);
  const withStreaming = createFallbacks([{ stream_options: { include_usage: true } }, {}]);
  let limitField = 'max_tokens';
  let omitsOpeningTag = false;

  const bodyOf = ({ system, messages, tools = [], maxTokens }: Call): Body => ({
    ...config.extra_body,
    model: config.model,
    [limitField]: maxTokens,
    messages: [{ role: 'system', content: system }, ...messages.map(turnOf)],
    ...(tools.length > 0 && {
      tools: tools.map(({ name, description, parameters }) => ({
        type: 'function',
        function: { name, description, parameters: jsonSchemaOf(parameters) },
      })),
    }),
  });

  function whole(body: Body, { schema, signal }: Call): Promise<unknown> {
    if (schema?.type !== 'object') return completions.create(body, { signal });
    const formats = {
      json_schema: { response_format: { type: 'json_schema', json_schema: { name: 'answer', schema } } },
      json_object: { response_format: { type: 'json_object' } },
      none: {},
    } as const;
    return withFormat((form) => completions.create({ ...body, ...formats[form] }, { signal }));
  }

  async function read(call: Call): Promise<Draft> {
    const { signal, onText } = call;
    const body = bodyOf(call);
    const draft: Draft = { content: '', reasoning: '', calls: [] };
    if (onText) {
      const pass = createTextFilter(onText, omitsOpeningTag);
      const stream = await withStreaming((form) => completions.create({ ...body, ...form, stream: true }, { signal }));
      let chunks = 0;
      for await (const chunk of stream) {
        chunks++;
        pass(addChunk(draft, chunk));
      }
      // No chunk at all comes from a server that cannot stream.
      if (chunks > 0) return draft;
    }
    addChunk(draft, await whole(body, call));
    return draft;
  }

  return async (call) => {
    const draft = await read(call).catch((error: unknown) => {
      // OpenAI's reasoning models know the limit only by its newer name, which other servers ignore.
      if (!(error instanceof OpenAI.APIError && error.code === 'unsupported_parameter' && error.param === 'max_tokens'))
        throw error;
      limitField = 'max_completion_tokens';
      return read(call);
    });
    omitsOpeningTag = draft.content.includes(END_THINK) && !draft.content.includes('<think>');
    return answerOf(draft, call.tools ?? []);
  };
}
