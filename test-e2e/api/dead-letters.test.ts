import { notificationPendingTask } from '@dod/events';
import { createLifetime } from '@dod/runtime';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { type ConsoleSystem, startConsoleSystem } from '../harness/console-system.ts';
import { eventually } from '../harness/index.ts';

let api: ConsoleSystem;

beforeAll(async () => {
  api = await startConsoleSystem();
});
afterAll(() => api?.stop());

async function everyPage(path, between?) {
  const items = [];
  let next = '';
  do {
    const page = await api.get(`${path}&after=${encodeURIComponent(next)}`);
    items.push(...page.items);
    next = page.next;
    await between?.();
  } while (next);
  return items;
}

describe('dead letters', () => {
  it('pages and replays them', async () => {
    const lifetime = createLifetime(() => {});
    const handled = [];
    let broken = true;
    api.system.bus.subscribe(lifetime, notificationPendingTask, {
      concurrency: 1,
      each: async ({ incidentId }) => {
        if (!incidentId.startsWith('bad')) return;
        if (broken) throw new Error('cannot be handled');
        handled.push(incidentId);
      },
    });
    await api.system.bus.publish(notificationPendingTask, 'normal', [{ incidentId: 'bad-1' }, { incidentId: 'bad-2' }]);
    await eventually(async () => expect((await api.get('/stats')).deadLetters).toBe(2));
    broken = false;
    for (const { id } of await everyPage('/dead-letters?limit=1')) await api.call('POST', `/dead-letters/${id}/replay`);
    await eventually(async () => expect(handled).toHaveLength(2));
    expect((await api.get('/dead-letters')).total).toBe(0);
    await lifetime.stop();
  });
});
