// Makes one call to a model: checks its size, reserves its budget, sends it with retries, and traces it.
import type { ModelConfig } from '@dod/config';
import { type Metrics, withSpan } from '@dod/telemetry';
import { ModelError } from './errors.ts';
import { detailOf, reasonOf, statusOf, withRetries } from './failures.ts';
import type { ModelRequest } from './model.ts';
import type { Answer, Provider } from './providers/provider.ts';
import { estimateTokens, type JsonSchema, promptTokens } from './tokens.ts';
import { NO_USAGE, priced, type Tokens, type Usage } from './usage.ts';

/** A long prompt may take room from the answer, down to this. */
const SHORTEST_ANSWER = 512;
const LONGEST_DETAIL = 240;
/** A shorter API key is a local server's placeholder, and masking it would damage ordinary words. */
const SHORTEST_KEY = 5;

export interface Line {
  config: ModelConfig;
  contextTokens: number;
  outputTokens: number;
  metrics: Metrics | undefined;
  redact(this: void, text: string): string;
  provider(): Promise<Provider>;
}

type PricedAnswer = Answer & { usage: Usage };

function count({ metrics, config: { model } }: Line, used: Usage, result: string): void {
  metrics?.modelCalls.inc({ model, result });
  metrics?.modelCost.inc({ model }, used.cost);
  for (const [type, tokens] of Object.entries(byType(used))) metrics?.modelTokens.inc({ model, type }, tokens);
}

const byType = (used: Tokens): Record<string, number> => ({
  input: used.inputTokens,
  output: used.outputTokens,
  cache_read: used.cacheReadTokens,
  cache_write: used.cacheWriteTokens,
});

/** What a server did not count is estimated, or its calls would be free of every budget. */
function tokensOf({ tokens, written }: Answer, promptSize: number): Tokens {
  const isCounted = tokens.inputTokens + tokens.cacheReadTokens + tokens.cacheWriteTokens > 0;
  return {
    ...tokens,
    inputTokens: isCounted ? tokens.inputTokens : promptSize,
    outputTokens: tokens.outputTokens || estimateTokens(written),
  };
}

function failureOf({ config, redact }: Line, error: unknown, signal: AbortSignal): ModelError {
  if (signal.aborted) return new ModelError(Object(signal.reason).name === 'TimeoutError' ? 'timeout' : 'cancelled');
  const { api_key: key = '' } = config;
  const detail = key.length >= SHORTEST_KEY ? detailOf(error).replaceAll(key, '[key]') : detailOf(error);
  const line = redact(detail.slice(0, 10 * LONGEST_DETAIL)).replace(/[\s\p{C}]+/gu, ' ');
  return new ModelError(reasonOf(error), line.slice(0, LONGEST_DETAIL).toWellFormed());
}

async function send(line: Line, request: ModelRequest, schema: JsonSchema | undefined): Promise<PricedAnswer> {
  const { config, contextTokens, outputTokens } = line;
  const { session, onToken } = request;
  const size = promptTokens(request);
  const maxTokens = Math.min(outputTokens, contextTokens - size);
  if (maxTokens < Math.min(outputTokens, SHORTEST_ANSWER))
    throw new ModelError('context', `it is about ${size} tokens, and context_tokens is ${contextTokens}`);
  if (request.signal.aborted) throw failureOf(line, undefined, request.signal);

  const provider = await line.provider();
  const settle = await session.reserve(config.model, priced(config, { inputTokens: size, outputTokens: maxTokens }));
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
  let usage = NO_USAGE;
  let result = 'ok';
  let isInFlight = false;
  try {
    // What has been shown cannot be taken back, so a stream that has begun is not tried again.
    const answer = await withRetries({ signal, timeoutMs: config.timeout, mayRepeat: () => streamed === '' }, () => {
      isInFlight = true;
      return provider({ ...request, schema, maxTokens, signal, onText }).catch((error: unknown) => {
        isInFlight = signal.aborted && statusOf(error) === undefined;
        throw error;
      });
    });
    usage = priced(config, tokensOf(answer, size));
    if (answer.ending !== 'finished') result = answer.ending;
    const { content } = answer.message;
    const heldBack = content.startsWith(streamed) ? content.slice(streamed.length) : `\n\n${content}`;
    if (heldBack.trim() && answer.ending === 'finished') onToken?.(heldBack);
    return { ...answer, usage };
  } catch (error) {
    // A provider charges for what it had begun.
    if (isInFlight || streamed) usage = priced(config, { inputTokens: size, outputTokens: estimateTokens(streamed) });
    const failure = failureOf(line, error, signal);
    result = failure.reason;
    throw failure;
  } finally {
    clearTimeout(timer);
    count(line, usage, result);
    await settle(usage);
  }
}

export function exchange(line: Line, given: ModelRequest, schema?: JsonSchema): Promise<PricedAnswer> {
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
      'langfuse.observation.usage_details': JSON.stringify(byType(usage)),
      ...(config.prices && { 'langfuse.observation.cost_details': JSON.stringify({ total: usage.cost }) }),
    });
    return answer;
  });
}
