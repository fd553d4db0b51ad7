import { expect, it } from '@jest/globals';
import { createReadCoalescer } from './coalesce-reads.ts';

it('gives all who arrive during a read one fresh read, and keeps nothing afterwards', async () => {
  const share = createReadCoalescer();
  let reads = 0;
  const read = async () => ++reads;
  expect(await Promise.all([1, 2, 3, 4].map(() => share('pods', read)))).toEqual([1, 2, 2, 2]);
  expect(await share('pods', read)).toBe(3);
});

it('does not pass one failure on to those who waited behind it', async () => {
  const share = createReadCoalescer();
  const failed = share('pods', () => Promise.reject(new Error('reset')));
  const next = share('pods', async () => 'pods');
  await expect(failed).rejects.toThrow('reset');
  expect(await next).toBe('pods');
});
