import { afterEach, beforeEach, expect, it, jest } from '@jest/globals';
import { createFlushBatcher } from './flush-batcher.ts';

const PACE = { delayMs: 100, cooldownMs: 2000 };

beforeEach(() => void jest.useFakeTimers());
afterEach(() => void jest.useRealTimers());

it('flushes a storm a few times, and loses nothing of it', async () => {
  const batches: number[][] = [];
  const tell = createFlushBatcher<number>(async (news) => void batches.push([...news]), PACE);
  const storm = Array.from({ length: 1000 }, (_, index) => index);
  for (const news of storm) {
    tell(news);
    await jest.advanceTimersByTimeAsync(10);
  }
  await jest.runAllTimersAsync();
  expect(batches).toHaveLength(6);
  expect(batches.flat()).toEqual(storm);
});

it('waits for a slow server, and then tells what came meanwhile', async () => {
  const batches: string[][] = [];
  const tell = createFlushBatcher<string>((news) => {
    batches.push([...news]);
    return new Promise((resolve) => setTimeout(resolve, 30_000));
  }, PACE);
  tell('first');
  await jest.advanceTimersByTimeAsync(200);
  tell('second');
  await jest.advanceTimersByTimeAsync(29_000);
  expect(batches).toEqual([['first']]);
  await jest.runAllTimersAsync();
  expect(batches).toEqual([['first'], ['second']]);
});
