import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type ConfiguredModels, createModels } from '@dod/models';
import { startModelServer } from '@dod/models/testing';
import { DAY_MS } from '@dod/runtime';
import { createModelUsageRecorder } from '@dod/store';
import { afterEach, expect, it } from '@jest/globals';
import { runDod } from '../harness/dod-command.ts';
import { startOnCallSystem } from '../harness/on-call-system.ts';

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

it("shares a day's budget between copies, and shows what was spent", async () => {
  const gate = { open() {} };
  const opened = new Promise<void>((resolve) => (gate.open = resolve));
  const server = await stopAfterTest(startModelServer(() => opened.then(() => 'OK')));
  const light = server.entry('openai', { max_output_tokens: 1000, prices: { input: 1, output: 2 } });
  const system = await stopAfterTest(
    startOnCallSystem({
      config: { models: { light, budgets: { tokens_per_day: 1025 } } },
    }),
  );
  await system.fire(lag);
  const copy = () =>
    createModels({
      config: system.config,
      clock: system.clock.now,
      usageRecorder: createModelUsageRecorder(system.store),
    })!;

  const outcome = () =>
    call(copy()).then(
      () => 'ok',
      (error) => error.reason,
    );
  const outcomes: string[] = [];
  await Promise.all([1, 2, 3, 4].map(async () => outcomes.push(await outcome()) === 3 && gate.open()));
  expect(outcomes).toEqual(['budget', 'budget', 'budget', 'ok']);

  const spent = { calls: 1, tokens: 8, inputTokens: 6, outputTokens: 2, cost: 10e-6 };
  expect((await system.getIncident()).modelUsage).toMatchObject(spent);
  expect((await system.api('GET', '/api/v1/stats')).body.models).toMatchObject({ window: spent, lastDay: spent });
  expect(await outcome()).toBe('budget');
  system.clock.advance(DAY_MS + 1000);
  expect(await outcome()).toBe('ok');
});

it('makes dod doctor try each model with its own key', async () => {
  const server = await stopAfterTest(startModelServer(() => ({ toolCalls: [{ name: 'ping' }] })));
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
