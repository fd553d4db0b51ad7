import { expect, it } from '@jest/globals';
import { createBatcher } from './batcher.ts';
import { Outage } from './errors.ts';

function halving(failure: (item: number) => Error | undefined = () => undefined) {
  const batches: number[][] = [];
  const half = createBatcher(async (items: number[]) => {
    batches.push(items);
    const error = items.map(failure).find(Boolean);
    if (error) throw error;
    return items.map((item) => item / 2);
  });
  return {
    batches,
    all: (...items: number[]) => Promise.all(items.map((item) => half(item).catch(({ name }) => name))),
  };
}

it('gives each caller its own result from a shared batch', async () => {
  const { batches, all } = halving();
  expect([await all(2, 4, 6), await all(8)]).toEqual([[1, 2, 3], [4]]);
  expect(batches).toEqual([[2, 4, 6], [8]]);
});

it('fails only the item that is to blame', async () => {
  expect(await halving((item) => (item === 4 ? new RangeError() : undefined)).all(2, 4, 6)).toEqual([
    1,
    'RangeError',
    3,
  ]);
});

it('does not try each item alone in an outage', async () => {
  const { batches, all } = halving(() => new Outage('away'));
  expect(await all(2, 4)).toEqual(['Outage', 'Outage']);
  expect(batches).toHaveLength(1);
});
