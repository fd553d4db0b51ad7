import { expect, it } from '@jest/globals';
import { ago, runInvestigation } from '../../testing/builders.ts';
import { app } from '../../testing/systems.ts';

const BUG = "ERROR TypeError: Cannot read properties of undefined (reading 'reduce')\nPOST /orders 500 4 ms";
const RELEASED = { image: 'app:2', was: { image: 'app:1' } };
const env = { CART_URL: 'http://cart:8080', PAYMENTS_URL: 'http://payments:8080' };

/** `orders` works until `minutes` ago, and then fails. A release was five minutes ago. */
async function diagnose({ cart = RELEASED, payments = {}, orders = {}, error = BUG, minutes = 4.5 } = {}) {
  const objects = [app('cart', cart), app('payments', payments), app('orders', { env, ...orders })].flat();
  const entries = Array.from({ length: 100 }, (_, index) => (99 - index) / 10).flatMap((age) =>
    (age > minutes ? 'POST /orders 201 9 ms' : error).split('\n').map((line) => ({ line, time: Number(ago(age)) })),
  );
  const [lines, times] = [entries.map(({ line }) => line), entries.map(({ time }) => time)];
  const { report } = await runInvestigation({
    list: async (kind) => objects.filter((one) => one.kind === kind),
    events: async () => [],
    log: async ({ pod }) =>
      pod.name.startsWith('orders')
        ? { lines, times, observation: { source: `logs/${pod.name}`, text: () => lines.join('\n') } }
        : undefined,
  });
  return report;
}

it('blames the release of a server for the exception that its caller then begins to throw', async () => {
  const { findings, recommendations } = await diagnose();
  expect(findings).toMatchObject([
    { cause: 'bad-release', resource: { name: 'cart' }, affects: [{ name: 'orders' }], fix: [] },
  ]);
  expect(findings[0].rootCause).toMatch(/^cart has probably changed its answers: orders.*reading 'reduce'/);
  expect(recommendations[0].command).toContain('rollout undo deployment/cart');
});

it.each([
  ['the caller was released too', { orders: RELEASED }],
  ['two of its servers were released', { payments: RELEASED }],
  ['the error began long after the release', { minutes: 2 }],
  ['the error began before the release', { minutes: 6 }],
  ['the error is not about an answer', { error: 'ERROR write /data/x: no space left on device' }],
])('keeps the finding on the caller when %s', async (_why, options) => {
  expect((await diagnose(options)).findings.map(({ resource }) => resource.name)).toEqual(['orders']);
});
