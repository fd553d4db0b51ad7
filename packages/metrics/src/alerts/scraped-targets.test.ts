import { expect, it } from '@jest/globals';
import { hasLostAlertTarget } from './scraped-targets.ts';

async function check(labels, before, now) {
  const queries = new Set();
  async function query(expression, _signal, at) {
    queries.add(expression);
    const value = at === undefined ? now : before;
    return value === undefined ? [] : [{ labels: {}, samples: [[0, value]] }];
  }
  const isLost = await hasLostAlertTarget(
    { query },
    { labels, startsAt: new Date(1e12) },
    new AbortController().signal,
  );
  return { isLost, queries: [...queries] };
}

it.each([
  ['is still scraped', '1', '1', false],
  ['is down', '1', '0', true],
  ['is no longer a target', '1', undefined, true],
  ['was down when the alert began, and has been removed', '0', undefined, false],
  ['was never a target', undefined, undefined, false],
])('tells whether an alert lost its metrics when its source %s', async (_why, before, now, isLost) => {
  const queries = ['max(up{job="node", instance="n\\"6:9100"})'];
  expect(await check({ job: 'node', instance: 'n"6:9100', severity: 'page' }, before, now)).toEqual({
    isLost,
    queries,
  });
});

it('lets another pod stand in for the one that alerted', async () => {
  const { queries } = await check({ job: 'cart', pod: 'cart-1', instance: '10.0.0.1:80' }, '1', '1');
  expect(queries).toEqual(['max(up{job="cart"})']);
});
