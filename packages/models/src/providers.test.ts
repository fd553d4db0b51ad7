// Tests the Anthropic and OpenAI providers against a server that misbehaves.
import { parseConfig } from '@dod/config';
import { createRedactor } from '@dod/observations';
import { systemClock, timeoutSignal } from '@dod/runtime';
import { createMetrics } from '@dod/telemetry';
import { afterEach, describe, expect, it } from '@jest/globals';
import * as z from 'zod';
import { type ChatMessage, createModels, totalTokens } from './index.ts';
import {
  type ModelScript,
  type ModelServerOptions,
  type Protocol,
  replyInOrder,
  sloppyFormats,
  startModelServer,
  toolCallAsText,
} from './testing/model-server.ts';

const cleanUps: (() => unknown)[] = [];
afterEach(() => Promise.all(cleanUps.splice(0).map((cleanUp) => cleanUp())));

const verdict = z.object({ cause: z.string().min(1), confidence: z.number().min(0).max(1) });
const VERDICT = { cause: 'a "bad" image {v2}', confidence: 0.8 };
const tools = [{ name: 'logs', description: 'Reads a log', parameters: z.object({ pod: z.string() }) }];
const said = (content: string): ChatMessage[] => [{ role: 'user', content }];

async function setUp(
  protocol: Protocol,
  script: ModelScript,
  more: ModelServerOptions & { entry?: object; budgets?: object } = {},
) {
  const server = await startModelServer(script, more);
  cleanUps.push(() => server.stop());
  const config = parseConfig(
    JSON.stringify({ models: { light: server.entry(protocol, more.entry), budgets: more.budgets } }),
  );
  const metrics = createMetrics({ process: false });
  const models = createModels({ config, clock: systemClock, metrics, redact: createRedactor('key') })!;
  const session = models.session({ kind: 'question' });
  const request = { system: 'You diagnose.', messages: said('Why?'), session, signal: new AbortController().signal };
  const tokens: string[] = [];
  const complete = (extra = {}) => models.power.complete({ ...request, ...extra });
  return {
    server,
    metrics,
    session,
    tokens,
    complete,
    stream: (extra = {}) => complete({ onToken: (text: string) => tokens.push(text), ...extra }),
    structured: (extra = {}) => models.power.structured(verdict, { ...request, ...extra }),
  };
}

describe.each(['anthropic', 'openai'] as const)('%s', (protocol) => {
  it.each(['complete', 'stream'] as const)('holds a conversation with tools: %s', async (how) => {
    const toolCalls = [
      { name: 'logs', args: { pod: 'a' } },
      { name: 'logs', args: { pod: 'b' } },
    ];
    const model = await setUp(protocol, replyInOrder({ thinking: 'Hmm, logs.', toolCalls }, 'It ran out of memory.'));
    const first = await model[how]({ tools });
    expect(first.toolCalls).toMatchObject(toolCalls);
    const results = first.toolCalls.map(({ id }) => ({ role: 'tool', toolCallId: id, content: 'OOMKilled' }));
    const second = await model[how]({ tools, messages: [...said('Why?'), first.message, ...results] });
    expect(second.text).toBe('It ran out of memory.');
    expect(model.server.requests[1]?.raw).toContain('Hmm, logs.');
    expect(model.tokens.join('')).toBe(how === 'stream' ? second.text : '');
    expect(model.tokens.length > 1).toBe(how === 'stream');
  });

  it('repairs an answer once, and no more', async () => {
    const { structured, server } = await setUp(
      protocol,
      replyInOrder({ json: { cause: 'x', confidence: 80 } }, { json: VERDICT }, 'No.'),
    );
    expect(await structured()).toEqual(VERDICT);
    expect(server.requests[1]?.messages.at(-1)?.content).toContain('confidence');
    expect(server.requests[1]?.schema).toBeDefined();
    await expect(structured()).rejects.toMatchObject({ reason: 'invalid_output' });
    expect(server.requests).toHaveLength(4);
  });

  it.each([
    [{ status: 400 }, 'rejected', 1],
    [{ status: 307, headers: { location: '/v1/messages' } }, 'rejected', 1],
    [{ status: 529, headers: { 'retry-after': '0' } }, 'unavailable', 3],
    [{ status: 429, headers: { 'retry-after': '600' } }, 'rate_limited', 1],
    [{ text: 'It ran', stop: 'length' }, 'truncated', 1],
    [{ stop: 'refusal' }, 'refused', 1],
    [{ text: '' }, 'invalid_output', 1],
    [{ rawBody: '<html>Sign in</html>', headers: { 'content-type': 'text/html' } }, 'unavailable', 3],
  ] as const)('takes %j for %s', async (reply, reason, attempts) => {
    const { complete, server } = await setUp(protocol, () => reply);
    await expect(complete()).rejects.toMatchObject({ name: 'ModelError', reason });
    expect(server.requests).toHaveLength(attempts);
  });

  it('tries again after a rate limit, unless the caller gives up first', async () => {
    const limited = (after: string) => ({ status: 429, headers: { 'retry-after': after } });
    const { complete, server } = await setUp(protocol, replyInOrder(limited('0'), 'Fine.', limited('100')));
    expect((await complete()).text).toBe('Fine.');
    await expect(complete({ signal: timeoutSignal(1500) })).rejects.toMatchObject({ reason: 'timeout' });
    expect(server.requests).toHaveLength(3);
  });

  it('gives up on silence, and charges for the prompt', async () => {
    const { stream, session } = await setUp(protocol, () => ({ fault: 'hang' }), { entry: { timeout: '200ms' } });
    await expect(stream()).rejects.toMatchObject({ reason: 'timeout' });
    expect(session.usage.inputTokens).toBeGreaterThan(0);
  });

  it('neither accepts nor repeats a stream that was cut', async () => {
    const { stream, server } = await setUp(protocol, () => ({ text: 'word '.repeat(20), fault: 'cut' }));
    await expect(stream()).rejects.toMatchObject({ reason: 'unavailable' });
    expect(server.requests).toHaveLength(1);
  });

  it('sends no prompt that is over the context, in a repair either', async () => {
    const { complete, structured, server } = await setUp(
      protocol,
      replyInOrder('blah '.repeat(3000), { json: VERDICT }),
      {
        contextTokens: 8192,
      },
    );
    await expect(complete({ messages: said('日志'.repeat(5000)) })).rejects.toMatchObject({ reason: 'context' });
    expect(await structured({ messages: said('line '.repeat(4000)) })).toEqual(VERDICT);
    expect(server.requests.map(({ refused }) => refused)).toEqual([undefined, undefined]);
  });

  it('takes nothing from the environment', async () => {
    const other = await startModelServer();
    const prefix = protocol.toUpperCase();
    const planted = {
      API_KEY: 'planted',
      AUTH_TOKEN: 'planted',
      ORG_ID: 'planted',
      CUSTOM_HEADERS: 'x-key: planted',
      BASE_URL: other.url,
    };
    for (const [name, value] of Object.entries(planted)) {
      process.env[`${prefix}_${name}`] = value;
      cleanUps.push(() => delete process.env[`${prefix}_${name}`]);
    }
    cleanUps.push(() => other.stop());
    const { complete, server } = await setUp(protocol, () => 'OK', { entry: { api_key: undefined } });
    await expect(complete()).rejects.toMatchObject({ reason: 'unauthorized' });
    expect(server.requests[0]?.headers.authorization).toBeUndefined();
    expect(JSON.stringify(server.requests)).not.toContain('planted');
    expect(other.requests).toEqual([]);
  });

  it('says what is wrong in plain words, with a dummy key or a sign-in page', async () => {
    const dummy = await setUp(protocol, () => 'OK', { entry: { api_key: 'k' } });
    await expect(dummy.complete({ messages: said('Hi') })).rejects.toThrow(/bad key/);
    const page = await setUp(protocol, () => ({ rawBody: '<html>', headers: { 'content-type': 'text/html' } }));
    await expect(page.complete({ messages: said('Hi') })).rejects.toThrow(/what the server sent is not/);
  });

  it('keeps secrets out of requests, and its key out of errors', async () => {
    const { complete, server } = await setUp(protocol, () => 'OK', { entry: { api_key: 'wrong-one' } });
    await expect(complete({ messages: said('password=hunter2hunter2') })).rejects.toThrow(/^(?!.*wrong-one).*bad key/);
    expect(server.requests[0]?.raw).not.toContain('hunter2');
  });

  it('prices cached tokens apart, and estimates what the server did not count', async () => {
    const prices = { input: 3, output: 15, cache_read: 1 };
    const { stream, metrics } = await setUp(
      protocol,
      replyInOrder({ text: 'Yes.', cachedTokens: 2 }, { text: 'Yes.', noUsage: true }),
      { entry: { prices } },
    );
    const { usage } = await stream();
    expect(usage).toEqual({ inputTokens: 4, cacheReadTokens: 2, cacheWriteTokens: 0, outputTokens: 2, cost: 44e-6 });
    expect((await metrics.modelCost.get()).values[0]?.value).toBe(44e-6);
    expect((await stream()).usage.inputTokens).toBeGreaterThan(4);
  });
});

it('marks the system prompt for the cache', async () => {
  const { complete, server } = await setUp('anthropic', () => 'OK');
  await complete();
  expect(server.requests[0]?.body.system[0].cache_control).toEqual({ type: 'ephemeral' });
});

it('holds calls made side by side to one budget', async () => {
  const { complete, session } = await setUp('openai', () => 'OK', {
    entry: { max_output_tokens: 1000 },
    budgets: { tokens_per_investigation: 2500 },
  });
  const results = await Promise.allSettled([complete(), complete(), complete()]);
  expect(results.map((one) => (one.status === 'rejected' ? one.reason.reason : 'ok'))).toEqual(['ok', 'ok', 'budget']);
  expect(session.tokensLeft).toBe(2500 - totalTokens(session.usage));
});

describe('small models', () => {
  it.each(Object.entries(sloppyFormats))('reads JSON through %s', async (_name, wrap) => {
    const { structured, server } = await setUp('openai', () => wrap(JSON.stringify(VERDICT)));
    expect(await structured()).toEqual(VERDICT);
    expect(server.requests).toHaveLength(1);
  });

  it('takes nothing from JSON that never ends', async () => {
    const { structured } = await setUp('openai', () => `{"maybe": ${JSON.stringify(VERDICT)}, "but`);
    await expect(structured()).rejects.toMatchObject({ reason: 'invalid_output' });
  });

  it.each([
    `Looking.\n${toolCallAsText('logs', { pod: 'a' })}`,
    sloppyFormats.thinking(toolCallAsText('logs', '{"pod": "a"}')),
    sloppyFormats.fenced('{"name": "logs", "parameters": {"pod": "a"}}'),
    { toolCalls: [{ name: 'logs', args: "{'pod': 'a',}" }] },
  ])('finds the call in %j, and streams none of it', async (reply) => {
    const { stream, tokens } = await setUp('openai', () => reply);
    expect((await stream({ tools })).toolCalls).toMatchObject([{ name: 'logs', args: { pod: 'a' } }]);
    expect(tokens.join('')).toMatch(/^(Looking\.)?$/);
  });

  it('does not guess the end of broken arguments', async () => {
    const { complete } = await setUp('openai', () => ({ toolCalls: [{ name: 'logs', args: '{"pod": "ca' }] }));
    expect((await complete({ tools })).toolCalls[0]?.args).toBe('{"pod": "ca');
  });

  it('streams no thoughts', async () => {
    const { stream, tokens } = await setUp('openai', () => sloppyFormats.thinking('Since 1 < 2, it is fine.'));
    await stream();
    expect(tokens.join('')).toBe('Since 1 < 2, it is fine.');
  });

  it.each([
    ['json_schema', 1],
    ['response_format', 2],
    ['stream_options', 1],
  ])('learns that a server rejects %s', async (field, refusals) => {
    const { structured, stream, server } = await setUp('openai', () => ({ json: VERDICT }), { rejects: [field] });
    for (const _ of [1, 2]) {
      expect(await structured()).toEqual(VERDICT);
      expect((await stream()).usage.outputTokens).toBeGreaterThan(0);
    }
    expect(server.requests.filter(({ refused }) => refused)).toHaveLength(refusals);
  });
});

it.each([
  ['light: {provider: openai, model: m}', /base_url: is required/],
  ['power: {provider: anthropic, model: m}', /api_key: is required/],
  ['light: {provider: anthropic, model: m, api_key: k}, budgets: {cost_per_day: 5}', /needs prices/],
])('refuses the configuration %s', (text, problem) => expect(() => parseConfig(`models: {${text}}`)).toThrow(problem));

it.each([
  ['anthropic', 'claude'],
  ['openai', 'gpt-5.6'],
  ['openai', 'gemini-3-pro'],
] as const)('goes through rounds of tools over %s, as %s wants them', async (protocol, model) => {
  const reply = { thinking: 'Hm.', text: 'Reading.', toolCalls: [{ name: 'logs', args: { pod: 'a' } }] };
  const { complete, stream } = await setUp(protocol, () => reply, { entry: { model } });
  const messages = said('Why?');
  for (const send of [complete, stream, complete]) {
    const { message, toolCalls } = await send({ messages, tools });
    expect(toolCalls).toMatchObject(reply.toolCalls);
    messages.push(message, { role: 'tool', toolCallId: toolCalls[0].id, content: 'a line' });
  }
});
