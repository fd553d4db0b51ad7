// Makes one call to a model: checks its size, reserves its budget, sends it with retries, and traces it.
import type { ModelConfig } from '@dod/config';
import { type Metrics, withSpan } from '@dod/telemetry';
import { ModelError } from './errors.ts';
import { estimatePromptTokens, estimateTokens, type JsonSchema } from './estimate-tokens.ts';
import type { ProviderReply, ProviderSender } from './providers/provider.ts';
import { classifyModelFailure, getHttpStatus, getInnermostErrorMessage, withRetries } from './retries.ts';
import { type PricedTokenUsage, priceTokens, type TokenCounts, ZERO_TOKEN_USAGE } from './token-usage.ts';
import type { ModelRequest } from './types.ts';

/** A long prompt may take room from the answer, down to this. */
const SHORTEST_ANSWER = 512;
const LONGEST_DETAIL = 240;
/** A shorter API key is a local server's placeholder, and masking it would damage ordinary words. */
const SHORTEST_KEY = 5;

export interface ModelCallContext {
  config: ModelConfig;
  contextTokens: number;
  outputTokens: number;
  metrics: Metrics | undefined;
  redact(this: void, text: string): string;
  provider(): Promise<ProviderSender>;
}

type PricedAnswer = ProviderReply & { usage: PricedTokenUsage };

function recordMetrics({ metrics, config: { model } }: ModelCallContext, used: PricedTokenUsage, result: string): void {
  metrics?.modelCalls.inc({ model, result });
  metrics?.modelCost.inc({ model }, used.cost);
  for (const [type, tokens] of Object.entries(tokensByType(used))) metrics?.modelTokens.inc({ model, type }, tokens);
}

const tokensByType = (used: TokenCounts): Record<string, number> => ({
  input: used.inputTokens,
  output: used.outputTokens,
  cache_read: used.cacheReadTokens,
  cache_write: used.cacheWriteTokens,
});

/** What a server did not count is estimated, or its calls would be free of every budget. */
function countTokens({ tokens, written }: ProviderReply, promptSize: number): TokenCounts {
  const isCounted = tokens.inputTokens + tokens.cacheReadTokens + tokens.cacheWriteTokens > 0;
  return {
    ...tokens,
    inputTokens: isCounted ? tokens.inputTokens : promptSize,
    outputTokens: tokens.outputTokens || estimateTokens(written),
  };
}

function toModelError({ config, redact }: ModelCallContext, error: unknown, signal: AbortSignal): ModelError {
  if (signal.aborted) return new ModelError(Object(signal.reason).name === 'TimeoutError' ? 'timeout' : 'cancelled');
  const { api_key: key = '' } = config;
  const detail =
    key.length >= SHORTEST_KEY
      ? getInnermostErrorMessage(error).replaceAll(key, '[key]')
      : getInnermostErrorMessage(error);
  const line = redact(detail.slice(0, 10 * LONGEST_DETAIL)).replace(/[\s\p{C}]+/gu, ' ');
  return new ModelError(classifyModelFailure(error), line.slice(0, LONGEST_DETAIL).toWellFormed());
}

async function send(
  line: ModelCallContext,
  request: ModelRequest,
  schema: JsonSchema | undefined,
): Promise<PricedAnswer> {
  const { config, contextTokens, outputTokens } = line;
  const { session, onToken } = request;
  const size = estimatePromptTokens(request);
  const maxTokens = Math.min(outputTokens, contextTokens - size);
  if (maxTokens < Math.min(outputTokens, SHORTEST_ANSWER))
    throw new ModelError('context', `it is about ${size} tokens, and context_tokens is ${contextTokens}`);
  if (request.signal.aborted) throw toModelError(line, undefined, request.signal);

  const provider = await line.provider();
  const most = priceTokens(config, { inputTokens: size, outputTokens: maxTokens });
  const settle = await session.reserve(config.model, most);
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(new DOMException('', 'TimeoutError')), config.timeout);
  const signal = AbortSignal.any([request.signal, limit.signal]);
  let streamed = '';
  const onText =
    onToken &&
    ((text: string): void => {
      streamed += text;
      onToken(text);
    });
  let usage = ZERO_TOKEN_USAGE;
  let result = 'ok';
  let isInFlight = false;
  try {
    // What has been shown cannot be taken back, so a stream that has begun is not tried again.
    const answer = await withRetries({ signal, timeoutMs: config.timeout, mayRepeat: () => streamed === '' }, () => {
      isInFlight = true;
      return provider({ ...request, schema, maxTokens, signal, onText }).catch((error: unknown) => {
        isInFlight = signal.aborted && getHttpStatus(error) === undefined;
        throw error;
      });
    });
    usage = priceTokens(config, countTokens(answer, size));
    if (answer.ending !== 'finished') result = answer.ending;
    const { content } = answer.message;
    const heldBack = content.startsWith(streamed) ? content.slice(streamed.length) : `\n\n${content}`;
    if (heldBack.trim() && answer.ending === 'finished') onToken?.(heldBack);
    return { ...answer, usage };
  } catch (error) {
    // A provider charges for what it had begun.
    if (isInFlight || streamed)
      usage = priceTokens(config, { inputTokens: size, outputTokens: estimateTokens(streamed) });
    const failure = toModelError(line, error, signal);
    result = failure.reason;
    throw failure;
  } finally {
    clearTimeout(timer);
    recordMetrics(line, usage, result);
    await settle(usage);
  }
}

export function callModel(line: ModelCallContext, given: ModelRequest, schema?: JsonSchema): Promise<PricedAnswer> {
  const { config, redact } = line;
  // Callers redact what they gather. This is the last gate, for whatever one of them missed.
  const messages = given.messages.map((message) => ({ ...message, content: redact(message.content).toWellFormed() }));
  const request = { ...given, system: given.system.toWellFormed(), messages };
  const options = {
    type: 'generation' as const,
    session: request.session.id,
    input: [{ role: 'system', content: request.system }, ...messages.map((one) => ({ ...one, thoughts: undefined }))],
    attributes: { 'gen_ai.provider.name': config.provider, 'gen_ai.request.model': config.model },
  };
  return withSpan(`model ${request.purpose ?? 'call'}`, options, async (span) => {
    const answer = await send(line, request, schema);
    const { usage, message, ending } = answer;
    span.output({ ...message, thoughts: undefined });
    span.set({
      'gen_ai.response.finish_reasons': [ending],
      'gen_ai.usage.input_tokens': usage.inputTokens + usage.cacheReadTokens + usage.cacheWriteTokens,
      'gen_ai.usage.output_tokens': usage.outputTokens,
      'langfuse.observation.usage_details': JSON.stringify(tokensByType(usage)),
      ...(config.prices && { 'langfuse.observation.cost_details': JSON.stringify({ total: usage.cost }) }),
    });
    return answer;
  });
}
