// Words and labels find an incident by any of its alerts, before and after those are indexed.
import { DAY_MS } from '@dod/runtime';
import { alerts, incidentWords } from '@dod/store';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { eq, isNotNull, sql } from 'drizzle-orm';
import { type ConsoleSystem, startConsoleSystem } from '../harness/console-system.ts';
import { eventually } from '../harness/index.ts';

let api: ConsoleSystem;
beforeAll(async () => void (api = await startConsoleSystem()));
afterAll(() => api?.stop());

const LONG_VALUE = 'x'.repeat(300);
const CART = ['INC-1'];
const EXPECTED: Record<string, string[]> = {
  'q=X2X7K': CART,
  'q=crashlooping disk': CART,
  'q=磁盘': CART,
  'q=x2_7k': [],
  'q=crashing': ['INC-2', 'INC-1'],
  'label=pod': CART,
  'label=pod=cart-6d7b-x2x7k': CART,
  'label=replica=1': CART,
  'label=replica!=0': CART,
  'label=deployment=""': CART,
  'label=replica=2&label=namespace=shop': CART,
  'label=replica=1&label=pod': [],
  [`label=query=${LONG_VALUE}`]: CART,
  [`label=query=${LONG_VALUE}y`]: [],
};

async function searchAll() {
  const found = Object.keys(EXPECTED).map(async (query) => {
    const { items } = await api.get(`/incidents?${query}`);
    return [query, items.map(({ id }) => id)];
  });
  return Object.fromEntries(await Promise.all(found));
}

it('finds the same incidents while they are open, and long after they have closed', async () => {
  const { store, clock } = api.system;
  const ids = [await api.fire('cart', { count: 3 }), await api.fire('search')];
  const labels = JSON.stringify({ pod: 'cart-6d7b-x2x7k', query: LONG_VALUE });
  await store.query((db) =>
    db
      .update(alerts)
      .set({ labels: sql`labels - 'deployment' || ${labels}::jsonb`, annotations: { summary: 'Disk full\n磁盘已满' } })
      .where(eq(alerts.fingerprint, 'cart-2')),
  );
  expect(await searchAll()).toEqual(EXPECTED);

  for (const id of ids) for (const act of ['resolve', 'close']) await api.call('POST', `/incidents/${id}/${act}`);
  clock.advance(DAY_MS / 2);
  await api.system.addCopy(['console']);
  await eventually(async () =>
    expect(await store.query((db) => db.$count(incidentWords, isNotNull(incidentWords.alertWords)))).toBe(2),
  );
  expect(await searchAll()).toEqual(EXPECTED);
});
