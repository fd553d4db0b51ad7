import { expect, it } from '@jest/globals';
import {
  MAX_CONCURRENT_REQUESTS,
  MAX_POINTS,
  MAX_QUERIES_PER_INVESTIGATION,
  MAX_SERIES_PER_QUERY,
  MAX_WAITING_REQUESTS,
} from './limits.ts';
import { createPrometheusReader } from './reader.ts';
import { getRequestQueue } from './request-queue.ts';

it('sends a few requests at once, refuses a long queue, and never sends one that was given up', async () => {
  const [storm, answer] = [new AbortController(), new AbortController()];
  const answered = new Promise((resolve) => answer.signal.addEventListener('abort', resolve));
  let sent = 0;
  function answerLater() {
    sent += 1;
    return answered;
  }
  const send = () => getRequestQueue('storm')(answerLater, AbortSignal.any([storm.signal]));
  const all = Promise.allSettled(Array.from({ length: MAX_CONCURRENT_REQUESTS + MAX_WAITING_REQUESTS }, send));
  await expect(send()).rejects.toThrow(/too many/);
  storm.abort();
  answer.abort();
  await all;
  await new Promise(setImmediate);
  expect(sent).toBe(MAX_CONCURRENT_REQUESTS);
});

it('bounds the points, series and queries of an investigation, and says so', async () => {
  const asked = [];
  async function query(expression) {
    asked.push(expression);
    return Array.from({ length: expression === 'wide' ? MAX_SERIES_PER_QUERY + 1 : 1 }, () => ({
      labels: {},
      samples: [],
    }));
  }
  const reader = createPrometheusReader({ query } as any, new Date(0), new AbortController().signal);
  const [long] = await reader.range('long', 'long', { start: 0, end: 1e6, step: 1 });
  expect(long.values.length).toBeLessThanOrEqual(MAX_POINTS);
  expect(await reader.instant('wide', 'wide')).toHaveLength(MAX_SERIES_PER_QUERY);
  await Promise.all(
    Array.from({ length: MAX_QUERIES_PER_INVESTIGATION }, (_, index) => reader.instant('more', `x${index}`)),
  );
  expect(asked).toHaveLength(MAX_QUERIES_PER_INVESTIGATION);
  expect(reader.listLimitations().map(({ en }) => en)).toEqual([
    expect.stringMatching(/more: .* at most 150 queries/),
    expect.stringMatching(/first 2000 series .* wide/),
  ]);
});
