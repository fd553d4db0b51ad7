import { once } from 'node:events';
import { afterEach, beforeEach, expect, it, jest } from '@jest/globals';
import { createLifetime } from './background-work-lifetime.ts';

const onError = jest.fn();
let lifetime;
beforeEach(() => {
  jest.useFakeTimers();
  onError.mockClear();
  lifetime = createLifetime(onError);
});
afterEach(async () => {
  await lifetime.stop();
  jest.useRealTimers();
});

it('runs a job now and after each pause, and without a pause while there is more', async () => {
  let runs = 0;
  lifetime.every('job', 1000, async () => ++runs < 3);
  await jest.advanceTimersByTimeAsync(999);
  expect(runs).toBe(3);
  await jest.advanceTimersByTimeAsync(1);
  expect(runs).toBe(4);
});

it('turns the wakes during a run into one further run', async () => {
  const work = jest.fn(() => new Promise((resolve) => setTimeout(resolve, 10)));
  const job = lifetime.every('job', 1000, work);
  job.wake();
  job.wake();
  expect(work).toHaveBeenCalledTimes(1);
  await jest.advanceTimersByTimeAsync(500);
  expect(work).toHaveBeenCalledTimes(2);
});

it('reports a failure and goes on, even when the job throws before it returns a promise', async () => {
  const error = new Error('broken');
  lifetime.every('job', 1000, () => {
    throw error;
  });
  await jest.advanceTimersByTimeAsync(1000);
  expect(onError.mock.calls).toEqual([
    ['job', error],
    ['job', error],
  ]);
});

it('waits for work in hand, and for the work that it spawns', async () => {
  let finished = false;
  lifetime.spawn('first', async () => {
    await once(lifetime.signal, 'abort');
    lifetime.spawn('second', async () => {
      await new Promise((resolve) => setTimeout(resolve, 10));
      finished = true;
    });
  });
  const stopped = lifetime.stop().then(() => finished);
  await jest.advanceTimersByTimeAsync(10);
  expect(await stopped).toBe(true);
});

it('does not report work that stopping cut short', async () => {
  lifetime.every('job', 1000, () => once(lifetime.signal, 'abort').then(() => lifetime.signal.throwIfAborted()));
  await lifetime.stop();
  expect(onError).not.toHaveBeenCalled();
});
