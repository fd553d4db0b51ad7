import { type ConfiguredModels, createModels } from '@dod/models';
import { startModelServer } from '@dod/models/testing';
import { withSpan } from '@dod/telemetry';
import { afterEach, expect, it } from '@jest/globals';
import { startOnCallSystem } from '../harness/on-call-system.ts';
import { startTraceCollector } from '../stand-ins/trace-collector.ts';

const running: { stop(): unknown }[] = [];
async function stopAfterTest<T extends { stop(): unknown }>(starting: Promise<T>): Promise<T> {
  running.unshift(await starting);
  return starting;
}
afterEach(async () => {
  for (const one of running.splice(0)) await one.stop();
});

const lag = { alertname: 'LedgerLag', severity: 'warning', namespace: 'bank', service: 'ledger' };
const call = (models: ConfiguredModels, content = 'Why?') =>
  models.power.complete({
    system: 'You diagnose.',
    messages: [{ role: 'user', content }],
    signal: new AbortController().signal,
    session: models.session({ kind: 'investigation', incidentId: 'INC-1' }),
  });

it('follows each incident of a batch across the services in a trace of its own', async () => {
  const collector = await stopAfterTest(startTraceCollector());
  const system = await stopAfterTest(startOnCallSystem({ config: { traces: collector.config } }));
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

it('sends spans where a changed configuration says, with no restart', async () => {
  const [first, second] = await Promise.all([
    stopAfterTest(startTraceCollector()),
    stopAfterTest(startTraceCollector()),
  ]);
  const system = await stopAfterTest(startOnCallSystem({ services: ['console'] }));
  for (const [name, collector] of Object.entries({ first, second, none: undefined })) {
    await system.reconfigure({ ...system.config, traces: collector && { ...collector.config, content: true } });
    await withSpan(name, {}, async () => {});
  }
  await system.stopServices();
  expect([first, second].map(({ spans }) => spans.map(({ name }) => name))).toEqual([['first'], ['second']]);
});

it.each([true, false])('traces prompts, tools and tokens with no secret (content: %s)', async (content) => {
  const [collector, server] = await Promise.all([
    stopAfterTest(startTraceCollector()),
    stopAfterTest(startModelServer()),
  ]);
  const config = { traces: { ...collector.config, content }, models: { power: server.entry('anthropic') } };
  const system = await stopAfterTest(startOnCallSystem({ services: ['console'], config }));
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
