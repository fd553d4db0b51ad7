// Accounts, traces and chat, on the real servers.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createModels, type Models } from '@dod/models';
import { replyInOrder, startModelServer } from '@dod/models/testing';
import { DAY } from '@dod/runtime';
import { modelLedger } from '@dod/store';
import { withSpan } from '@dod/telemetry';
import { afterEach, expect, it } from '@jest/globals';
import { startChatSystem } from '../harness/chat-system.ts';
import { runDod } from '../harness/dod-command.ts';
import { startOnCallSystem } from '../harness/on-call-system.ts';
import { startTraceCollector } from '../stand-ins/trace-collector.ts';

const running: { stop(): unknown }[] = [];
async function kept<T extends { stop(): unknown }>(starting: Promise<T>): Promise<T> {
  running.unshift(await starting);
  return starting;
}
afterEach(async () => {
  for (const one of running.splice(0)) await one.stop();
});

const lag = { alertname: 'LedgerLag', severity: 'warning', namespace: 'bank', service: 'ledger' };
const call = (models: Models, content = 'Why?') =>
  models.power.complete({
    system: 'You diagnose.',
    messages: [{ role: 'user', content }],
    signal: new AbortController().signal,
    session: models.session({ kind: 'investigation', incidentId: 'INC-1' }),
  });

it("shares a day's budget between copies, and shows what was spent", async () => {
  const gate = { open() {} };
  const opened = new Promise<void>((resolve) => (gate.open = resolve));
  const server = await kept(startModelServer(() => opened.then(() => 'OK')));
  const light = server.entry('openai', { max_output_tokens: 1000, prices: { input: 1, output: 2 } });
  const system = await kept(
    startOnCallSystem({
      config: { models: { light, budgets: { tokens_per_day: 1025 } } },
    }),
  );
  await system.fire(lag);
  const copy = () =>
    createModels({ config: system.config, clock: system.clock.now, ledger: modelLedger(system.store) })!;

  const outcome = () =>
    call(copy()).then(
      () => 'ok',
      (error) => error.reason,
    );
  const outcomes: string[] = [];
  await Promise.all([1, 2, 3, 4].map(async () => outcomes.push(await outcome()) === 3 && gate.open()));
  expect(outcomes).toEqual(['budget', 'budget', 'budget', 'ok']);

  const spent = { calls: 1, tokens: 8, inputTokens: 6, outputTokens: 2, cost: 10e-6 };
  expect((await system.show()).modelUsage).toMatchObject(spent);
  expect((await system.api('GET', '/api/v1/stats')).body.models).toMatchObject({ window: spent, lastDay: spent });
  expect(await outcome()).toBe('budget');
  system.clock.advance(DAY + 1000);
  expect(await outcome()).toBe('ok');
});

it('follows each incident of a batch across the services in a trace of its own', async () => {
  const collector = await kept(startTraceCollector());
  const system = await kept(startOnCallSystem({ config: { traces: collector.config } }));
  await system.fire(lag, { ...lag, alertname: 'Slow', namespace: 'shop', service: 'cart' });
  await system.stopServices();

  const { spans } = collector;
  const named = (list: any[], part: string) => list.find(({ name }) => name.includes(part));
  const batch = named(spans, 'handle dod.alerts.received');
  expect(batch.parentSpanId).toBe(named(spans, 'publish dod.alerts.received').spanId);
  for (const id of ['INC-1', 'INC-2']) {
    const root = named(spans, id);
    const trace = spans.filter(({ traceId }) => traceId === root.traceId);
    expect(root.links).toMatchObject([{ spanId: batch.spanId }]);
    expect(new Set(trace.map(({ attributes }) => attributes['langfuse.session.id']))).toEqual(new Set([id]));
    expect(trace.filter((span) => !trace.some(({ spanId }) => spanId === span.parentSpanId))).toEqual([root]);
    expect(named(trace, 'handle dod.work.decide').parentSpanId).toBe(named(trace, 'handle dod.work.diagnose').spanId);
  }
});

it.each([true, false])('traces prompts, tools and tokens with no secret (content: %s)', async (content) => {
  const [collector, server] = await Promise.all([kept(startTraceCollector()), kept(startModelServer())]);
  const config = { traces: { ...collector.config, content }, models: { power: server.entry('anthropic') } };
  const system = await kept(startOnCallSystem({ services: ['console'], config }));
  const models = createModels({ config: system.config, clock: system.clock.now })!;
  await withSpan('question', { session: 'q-1' }, async () => {
    await call(models, 'It logs\npassword=hunter2hunter2');
    const failing = () => Promise.reject(new Error('password=hunter2hunter2 was refused'));
    await withSpan('logs', { type: 'tool', input: { password: 'hunter2hunter2' } }, failing).catch(() => {});
  });
  await system.stopServices();

  expect(collector.spans).toMatchObject([
    {
      name: 'model call',
      attributes: {
        'langfuse.session.id': 'q-1',
        'langfuse.observation.type': 'generation',
        'gen_ai.usage.output_tokens': 2,
      },
    },
    { name: 'logs', attributes: { 'langfuse.session.id': 'q-1' }, status: { code: 2 } },
    { name: 'question' },
  ]);
  expect(JSON.stringify(collector.spans)).not.toContain('hunter2');
  expect(JSON.stringify(collector.spans).includes('It logs')).toBe(content);
});

it('lets the model place a question in chat, and never a command', async () => {
  const server = await kept(startModelServer(replyInOrder({ json: { intent: 'duty' } }, { json: { intent: 'ack' } })));
  const chat = await kept(startChatSystem('seatalk', { models: { light: server.entry() } }));
  await chat.tell('dev', 'who is on duty');
  await chat.tell('dev', "don't silence this");
  expect(server.requests).toEqual([]);
  expect(await chat.tell('dev', 'whose pager tonight')).toMatch(/oncall@example.com/);
  expect(await chat.tell('dev', 'make the noise go away')).toMatch(/changed nothing/);
  await server.stop();
  expect(await chat.tell('dev', 'whose pager tonight')).toMatch(/did not understand/);
});

it('has dod doctor try each model with its own key', async () => {
  const server = await kept(startModelServer(() => ({ toolCalls: [{ name: 'ping' }] })));
  const folder = mkdtempSync(join(tmpdir(), 'dod-models-'));
  running.push({ stop: () => rmSync(folder, { recursive: true }) });
  const models = { light: server.entry('openai', { api_key: 'wrong-one' }), power: server.entry('anthropic') };
  writeFileSync(join(folder, 'dod.yaml'), JSON.stringify({ models }));
  const { stdout } = await runDod(['doctor', '--json', '--config', join(folder, 'dod.yaml')]);
  expect(JSON.parse(stdout).checks.filter(({ name }: any) => name.startsWith('models'))).toMatchObject([
    { name: 'models.light', status: 'failed', detail: expect.stringContaining('did not accept the key') },
    { name: 'models.power', status: 'ok' },
  ]);
  expect(stdout).not.toContain('wrong-one');
});
