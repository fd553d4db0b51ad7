import { findClusterConfig, parseConfig } from '@dod/config';
import { createRedactor } from '@dod/observations';
import { afterAll, beforeAll, beforeEach, describe, expect, it } from '@jest/globals';
import { createToolbox } from './index.ts';
import { startObservability } from './testing/observability-server.ts';

const now = new Date('2027-03-01T10:00:00Z');
const stored = (secondsAgo, pod, line) => ({
  at: new Date(+now - secondsAgo * 1000),
  labels: { app: 'cart', pod },
  line,
});
const LINES = [
  stored(7200, 'a', 'ERROR long ago'),
  ...Array.from({ length: 200 }, (_, index) => stored(400 - index, 'ab'[index % 2], `INFO served request ${index}`)),
  stored(30, 'a', 'ERROR cannot reach postgres://app:planted-in-log@db/orders'),
  stored(20, 'b', 'WARN path "C:\\tmp" (x+1) is odd'),
  stored(10, 'a', 'INFO the newest line'),
];

let backEnds: Awaited<ReturnType<typeof startObservability>>;
beforeAll(async () => void (backEnds = await startObservability(LINES)));
beforeEach(() => void Object.assign(backEnds.state, { hasRenderer: true, failedShards: 0, answer: undefined }));
afterAll(() => backEnds.stop());

function open(changes = {}, cluster = '') {
  const config = parseConfig(JSON.stringify({ ...backEnds.config, ...changes }));
  return createToolbox({
    config,
    redact: createRedactor('key'),
    clock: () => now,
    cluster: findClusterConfig(config, cluster),
  });
}
const call = async (name, args, changes?) => (await open(changes)).call(name, args);

describe.each([
  ['loki_search', { labels: { app: 'cart' } }],
  ['elasticsearch_search', { fields: { app: 'cart' } }],
])('%s', (tool, args) => {
  it('gives the window in order, redacted, with its repeats folded', async () => {
    const observation = await call(tool, args);
    expect(observation.raw.split('\n')).toHaveLength(203);
    expect(observation.raw).toMatch(/request 0\n.*request 1\n.*the newest line$/s);
    expect(observation.summary).toMatch(/ERROR cannot reach postgres.*\(x200\)/s);
    expect(observation.summary.length).toBeLessThan(500);
    expect(JSON.stringify(observation)).not.toContain('planted');
  });

  it('takes quotes, backslashes and operators as text', async () => {
    expect((await call(tool, { ...args, contains: '"C:\\tmp" (x+1)' })).raw).toMatch(/^[^\n]*is odd$/);
    expect((await call(tool, { ...args, contains: '" or ".*' })).summary).toBe('No log lines.');
  });

  it.each([
    [[503, 'upstream is away'], 'HTTP 503 upstream is away'],
    [[200, '<html>Sign in</html>'], 'not that of its API'],
    [[302, ''], 'HTTP 302'],
    [[200, 'x'.repeat(9 * 2 ** 20)], 'larger than 8 MB'],
  ])('says why it failed (%#)', async (answer: any, reason) => {
    backEnds.state.answer = answer;
    expect(await call(tool, args)).toMatchObject({ failed: true, summary: expect.stringContaining(reason) });
  });
});

it('sends nothing for a label name that is not one', async () => {
  const before = backEnds.requests.length;
  expect((await call('loki_search', { labels: { 'a="b"} or {c': 'd' } })).summary).toContain('bad arguments');
  expect(backEnds.requests).toHaveLength(before);
});

it('sends the user and password of an address as basic authentication', async () => {
  const url = backEnds.config.loki.url.replace('//', '//ops:p%40ss@');
  await call('loki_search', { labels: { app: 'cart' } }, { loki: { url, tenant: 'shop' } });
  expect(backEnds.requests.at(-1)?.headers.authorization).toBe(`Basic ${btoa('ops:p@ss')}`);
});

it('says when Elasticsearch answered in part, or has no such index', async () => {
  backEnds.state.failedShards = 2;
  expect((await call('elasticsearch_search', {})).summary).toMatch(/^Partial: 2 shards failed/);
  const elasticsearch = { ...backEnds.config.elasticsearch, index: 'other' };
  expect((await call('elasticsearch_search', {}, { elasticsearch })).summary).toContain('index_not_found_exception');
});

it("does not search one cluster's logs for another", async () => {
  const clusters = [{ name: 'home' }, { name: 'away', context: 'away' }];
  const names = async (cluster) => (await open({ clusters }, cluster)).tools.map(({ name }) => name);
  expect(await names('home')).toContain('loki_search');
  expect(await names('away')).toEqual(['grafana_panel', 'read_context_archive']);
});

it('renders a panel, and does not take the placeholder for one', async () => {
  const args = { panel: 'latency', variables: { app: 'a&b=c' } };
  expect((await call('grafana_panel', args)).summary).toMatch(/\/grafana\/d\/shop\?.*viewPanel=2$/);
  expect(backEnds.requests.at(-1)?.query).toMatchObject({ panelId: '2', to: `${+now}`, 'var-app': 'a&b=c' });
  backEnds.state.hasRenderer = false;
  expect(await call('grafana_panel', args)).toMatchObject({
    failed: true,
    summary: expect.stringMatching(/placeholder/),
  });
});
