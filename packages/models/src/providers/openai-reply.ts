// OpenAI-compatible servers deviate from OpenAI's types, so replies are parsed leniently.
import * as z from 'zod';
import { parseToolArguments } from '../lenient-json.ts';
import { extractToolCallsFromText, stripThoughts } from '../thought-and-tool-markup.ts';
import { parseTokenCount } from '../token-usage.ts';
import type { ToolSpec } from '../types.ts';
import type { ProviderReply } from './provider.ts';

const text = z.string().nullish();
const parts = z.array(z.object({ text })).transform((list) => list.map((part) => part.text ?? '').join(''));

const toolCall = z.object({
  index: z.number().nullish(),
  id: text,
  extra_content: z.unknown().optional(),
  function: z.object({ name: text, arguments: z.unknown().optional() }).nullish(),
});
const piece = z.object({
  content: text.or(parts),
  refusal: text,
  reasoning: text,
  reasoning_content: text,
  tool_calls: z.array(toolCall).nullish(),
});

const count = z.unknown().optional().transform(parseTokenCount);
const chunk = z.object({
  choices: z.array(z.object({ message: piece.nullish(), delta: piece.nullish(), finish_reason: text })).nullish(),
  usage: z
    .object({
      prompt_tokens: count,
      completion_tokens: count,
      prompt_cache_hit_tokens: count,
      prompt_tokens_details: z.object({ cached_tokens: count }).nullish(),
    })
    .nullish(),
});

const ENDINGS: Record<string, ProviderReply['ending']> = { length: 'truncated', content_filter: 'refused' };

/** The reply received so far. A reply that is not streamed is read as a single chunk. */
export interface PartialReply {
  content: string;
  reasoning: string;
  /** Set once the server has sent DeepSeek's field, which it wants back even when empty. */
  wantsReasoningBack?: boolean;
  calls: { index: number | null | undefined; id: string; name: string; args: string; extraContent?: unknown }[];
  finish?: string;
  usage?: z.infer<typeof chunk>['usage'];
}

function addCalls({ calls }: PartialReply, given: z.infer<typeof piece>['tool_calls'], isDelta: boolean): void {
  for (const { index, id, function: part, extra_content: extra } of given ?? []) {
    const open = isDelta ? calls.findLast((call) => call.index === index) : undefined;
    // Some servers give every call the index 0, or none.
    const isNew = !open || (part?.name && open.name && (id ? id !== open.id : open.args !== ''));
    const call: PartialReply['calls'][number] = isNew ? { index, id: id ?? '', name: '', args: '' } : open;
    if (isNew) calls.push(call);
    const args = part?.arguments ?? '';
    if (extra) call.extraContent = extra;
    call.name ||= part?.name ?? '';
    call.args += typeof args === 'string' ? args : JSON.stringify(args);
  }
}

/** Returns the text that the chunk adds. */
export function appendReplyChunk(draft: PartialReply, given: unknown): string {
  const parsed = chunk.safeParse(given);
  if (!parsed.success) throw new Error('what the server sent is not a chat completion');
  const { choices, usage } = parsed.data;
  const { message, delta, finish_reason: finish } = choices?.[0] ?? {};
  const { content, refusal, reasoning, reasoning_content: thoughts, tool_calls: calls } = delta ?? message ?? {};
  draft.content += content ?? '';
  draft.reasoning += thoughts ?? reasoning ?? '';
  draft.wantsReasoningBack ||= typeof thoughts === 'string';
  draft.usage = usage ?? draft.usage;
  if (refusal) draft.finish = 'content_filter';
  if (finish || message) draft.finish ??= finish ?? 'stop';
  addCalls(draft, calls, Boolean(delta));
  return content ?? '';
}

export function toProviderReply(draft: PartialReply, tools: ToolSpec[]): ProviderReply {
  const { content, reasoning, calls, finish, usage, wantsReasoningBack } = draft;
  if (!finish) throw new Error('the server ended its reply before the answer was complete');
  const said = stripThoughts(content);
  const found =
    calls.length > 0
      ? {
          text: said,
          calls: calls.map(({ id, name, args, extraContent }) => ({
            id,
            name,
            args: parseToolArguments(args),
            extraContent,
          })),
        }
      : extractToolCallsFromText(said, tools);
  const ids = new Set(['']);
  const toolCalls = found.calls.map((call) => {
    const given = 'id' in call ? String(call.id) : '';
    const id = ids.has(given) ? `call_${crypto.randomUUID().slice(0, 8)}` : given;
    ids.add(id);
    return { ...call, id };
  });
  const cached = usage?.prompt_tokens_details?.cached_tokens || (usage?.prompt_cache_hit_tokens ?? 0);
  return {
    message: { role: 'assistant', content: found.text, toolCalls, ...(wantsReasoningBack && { thoughts: reasoning }) },
    ending: ENDINGS[finish] ?? 'finished',
    tokens: {
      inputTokens: Math.max(0, (usage?.prompt_tokens ?? 0) - cached),
      outputTokens: usage?.completion_tokens ?? 0,
      cacheReadTokens: cached,
      cacheWriteTokens: 0,
    },
    written: [reasoning, content, ...calls.map(({ name, args }) => name + args)].join(''),
  };
}
