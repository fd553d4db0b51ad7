// With only webhooks, a run outside an incident reaches people as an alert.
import { MINUTE_MS } from '@dod/runtime';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { eventually, type OnCallSystem, startOnCallSystem } from '../harness/index.ts';
import { requestRun } from '../harness/run-client.ts';
import { startWebhookReceiver } from '../stand-ins/webhook-receiver.ts';

let receiver: Awaited<ReturnType<typeof startWebhookReceiver>>;
let system: OnCallSystem;

beforeAll(async () => {
  receiver = await startWebhookReceiver();
  system = await startOnCallSystem({ config: { webhooks: [{ name: 'ops', ...receiver.webhook }] } });
});
afterAll(async () => {
  await system.stop();
  await receiver.stop();
});

const clearCache = (service: string, strategy?: string) =>
  requestRun(system, { procedure: 'clear-cache', params: { service }, strategy });
const waitForMessage = (text: string) =>
  eventually(() => receiver.messages.find(({ alerts }) => alerts.items[0].summary.includes(text)) ?? false);

it('raises an alert while a run waits or has failed, and none for a rehearsal', async () => {
  const [one, other] = [await clearCache('cart'), await clearCache('search'), await clearCache('cart', 'fake')];
  system.clock.advance(MINUTE_MS);
  const waiting = await waitForMessage(`"dod resume ${one.id}". Run it with these parameters?`);
  expect((await waitForMessage(`dod resume ${other.id}`)).incidentId).not.toBe(waiting.incidentId);

  expect(await one.answer('confirm')).toMatchObject({ status: 'failed' });
  await other.answer('cancel');
  expect((await waitForMessage(`dod runs ${one.id}`)).alerts.items[0].summary).toContain('This procedure has no Redis');
  await eventually(async () =>
    expect((await system.incidents()).map(({ title, state }) => `${title} ${state}`)).toEqual([
      'ProcedureWaiting RESOLVED',
      'ProcedureWaiting RESOLVED',
      'ProcedureFailed DOD_NOTIFIED',
    ]),
  );
});
