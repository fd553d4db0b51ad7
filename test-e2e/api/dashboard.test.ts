// What the dashboard asks for beyond the plain lists.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text as readText } from 'node:stream/consumers';
import { MINUTE_MS } from '@dod/runtime';
import { alerts, incidents, insertRows, modelCalls } from '@dod/store';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { eq } from 'drizzle-orm';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { type ConsoleSystem, startConsoleSystem } from '../harness/console-system.ts';
import { eventually } from '../harness/index.ts';

let api: ConsoleSystem;
const asked: string[] = [];
const prometheus = createServer((request, response) => {
  const series = (deployment: string) => ({
    metric: { __name__: 'errors', deployment },
    values: [
      [60, '1'],
      [90, 'NaN'],
      [120, '7'],
    ],
  });
  void readText(request).then((body) => {
    asked.push(`${request.url} ${new URLSearchParams(body).get('query')}`);
    const refusal = { status: 'error', error: 'parse error' };
    const found = { status: 'success', data: { result: [series('plotted'), series('other')] } };
    response.end(JSON.stringify(body.includes('broken') ? refusal : found));
  });
});
let prometheusUrl: string;

beforeAll(async () => {
  await once(prometheus.listen(0, '127.0.0.1'), 'listening');
  prometheusUrl = `http://127.0.0.1:${(prometheus.address() as AddressInfo).port}`;
  api = await startConsoleSystem({
    prometheus: { url: prometheusUrl },
    teams: [{ name: 'payments', lead: 'lead@example.com' }],
  });
});
afterAll(async () => {
  await api?.stop();
  prometheus.close().closeAllConnections();
});

it('gives an overview, empty and then of what happened', async () => {
  expect(await api.get('/overview')).toMatchObject({
    needsPerson: { items: [], total: 0 },
    totals: { alerts: 0, noiseReduction: null, modelCost: 0 },
    figures: { successRate: { value: null, target: 0.85 } },
    onDuty: [{ team: 'payments', lead: 'lead@example.com' }],
  });
  const [handedOver, taken, resolved] = [
    await api.fire('handed'),
    await api.fire('taken'),
    await api.fire('done', { count: 5 }),
  ];
  const { id: waiting } = await api.createPlannedIncident('waiting');
  for (const id of [handedOver, taken]) await api.call('POST', `/incidents/${id}/escalate`);
  await api.call('POST', `/incidents/${taken}/ack`);
  await api.call('POST', `/incidents/${resolved}/resolve`);
  const tokens = { inputTokens: 900, outputTokens: 100, cacheReadTokens: 0, cacheWriteTokens: 0 };
  await api.system.store.transaction(({ db, now }) =>
    db.insert(modelCalls).values({ at: now, kind: 'question', sessionId: 's', model: 'm', cost: 0.25, ...tokens }),
  );

  const overview = await api.get('/overview?window=24h');
  expect(overview.needsPerson.items.map(({ id }) => id)).toEqual([waiting, handedOver]);
  expect(overview).toMatchObject({
    totals: { alerts: 8, incidents: 4, noiseReduction: 0.5, modelTokens: 1000, modelCost: 0.25 },
    figures: { successRate: { value: 0.25 }, escalationRate: { value: 0.5 } },
    topCauses: [{ cause: 'bad-rollout', count: 1 }],
  });
  expect(overview.series).toHaveLength(25);
  expect(overview.series.reduce((sum, step) => sum + step.alerts + step.modelCost, 0)).toBe(8.25);
});

it('filters by label', async () => {
  const id = await api.fire('labelled');
  const ids = async (query: string) => (await api.get(`/incidents?${query}`)).items.map((one) => one.id);
  expect(await ids('label=deployment=labelled&label=namespace="shop"&label=absent!=x')).toEqual([id]);
  expect(await ids('label=deployment=labelled&label=namespace!=shop')).toEqual([]);
  for (const wrong of ['=deployment', 'deployment=~l.*'])
    expect((await api.call('GET', `/incidents?label=${wrong}`)).status).toBe(400);
});

it('exports a CSV whose cells cannot be formulas, and that Excel reads as UTF-8', async () => {
  await api.fire('sheet', { name: '=SUM(1,"磁盘")' });
  const headers = { authorization: `Bearer ${api.system.adminToken}` };
  const response = await fetch(`${api.system.url}/api/v1/incidents.csv?label=deployment=sheet`, { headers });
  expect(response.headers.get('content-type')).toBe('text/csv; charset=utf-8');
  const [head, row, ...rest] = Buffer.from(await response.arrayBuffer())
    .toString()
    .split('\r\n');
  expect(head).toMatch(/^\uFEFFid,created_at,title,/);
  expect(row).toContain(`,"'=SUM(1,""磁盘"")`);
  expect(rest).toEqual(['']);
});

it('acknowledges and silences many, and names those that it could not', async () => {
  const ids = [await api.fire('bulk-a'), await api.fire('bulk-b')];
  const outcome = { done: ids, failed: [{ id: 'INC-9999', error: expect.stringContaining('no incident') }] };
  expect((await api.call('POST', '/incidents/ack', { ids: ['9999', ...ids, ...ids] })).body).toEqual(outcome);
  expect((await api.call('POST', '/incidents/silence', { ids: [...ids, '9999'], duration: '1h' })).body).toEqual(
    outcome,
  );
  const both = { ackedBy: 'admin', silencedUntil: expect.any(String) };
  expect((await api.get('/incidents?q=bulk')).items).toMatchObject([both, both]);
});

it('keeps notes, and writes a post-mortem in which they stay text', async () => {
  const { id } = await api.createPlannedIncident('mortem', '```\n# not a heading');
  const markup = '# big <img src=x> [link](https://example.com) ![i](x) *bold* `code`';
  const text = `${markup}\r\n\r\n    postgres://app:hunter2secret@db/shop\n===`;
  expect((await api.call('POST', `/incidents/${id}/notes`, { text })).status).toBe(201);
  expect((await api.call('POST', `/incidents/${id}/notes`, { text: ' ' })).status).toBe(400);
  expect((await api.get(`/incidents/${id}/notes`)).items).toMatchObject([{ author: 'admin' }]);
  await api.call('POST', `/incidents/${id}/feedback`, { actualRootCause: 'a missing flag' });

  const document = await api.get(`/incidents/${id}/postmortem`);
  expect(document).toContain('## Feedback\n\nadmin\n\n- Actual root cause: a missing flag');
  expect(document).toContain('Revision 2 of mortem exits at start.');
  expect(document).toContain('+ spec.template.spec.containers[app].image: registry.lab/app:1');
  expect(document).not.toContain('hunter2secret');
  const { children } = fromMarkdown(document);
  const paragraph = (value: unknown) => ({ type: 'paragraph', children: [{ type: 'text', value }] });
  expect(children.find(({ type }) => type === 'blockquote')).toMatchObject({
    children: [paragraph(markup), paragraph(expect.stringContaining('postgres:')), paragraph('===')],
  });
  expect(children.find(({ type }) => type === 'code')).toMatchObject({ value: '```\n# not a heading' });
  expect(await api.get(`/incidents/${id}/postmortem?language=zh`)).toContain('## 根因');
});

it("plots the alert's rule from the configured Prometheus, and never from the alert's address", async () => {
  const id = await api.fire('plotted');
  async function plot(rule: string) {
    const url = `${prometheusUrl}/from-the-alert/graph?g0.expr=${encodeURIComponent(rule)}`;
    await api.system.store.query((db) => db.update(alerts).set({ url }).where(eq(alerts.incidentId, id)));
    return api.get(`/incidents/${id}/metric`);
  }
  expect(await api.get(`/incidents/${id}/metric`)).toMatchObject({ status: 'no_expression', series: [] });
  expect(await plot('errors > 5')).toMatchObject({
    status: 'ok',
    threshold: 5,
    series: [{ labels: { deployment: 'plotted' }, points: [{ value: 1 }, { value: 7 }] }],
  });
  expect(asked).toEqual([expect.stringMatching(/^\/api\/v1\/query \(\(errors\) and /)]);
  expect(await plot('errors > 5 and traffic > 1')).toMatchObject({ status: 'ok', threshold: null });
  expect(await plot('broken(')).toMatchObject({ status: 'failed', error: expect.stringContaining('parse error') });
});

it('keeps the totals of alerts as they arrive, change and go', async () => {
  const id = await api.fire('counted', { count: 4 });
  await api.system.store.query(async (db) => {
    await db.update(alerts).set({ status: 'resolved' }).where(eq(alerts.incidentId, id));
    await db.delete(alerts).where(eq(alerts.fingerprint, 'counted-0'));
  });
  expect((await api.get('/alerts?limit=1&status=resolved')).total).toBe(3);
  expect((await api.get('/alerts?limit=1')).total).toBe(await api.system.store.query((db) => db.$count(alerts)));
});

it('serves statistics for a large window from a cache, and refreshes it', async () => {
  const { store, clock } = api.system;
  const [model] = await store.query((db) => db.select().from(incidents).where(eq(incidents.state, 'RESOLVED')));
  const add = (first: number) =>
    store.query((db) =>
      insertRows(
        db,
        incidents,
        Array.from({ length: 1000 }, (_, n) => ({ ...model!, id: `INC-${first + n}`, number: first + n })),
      ),
    );
  const counted = async () => (await api.get('/stats?window=2d')).window.incidents;
  await add(10_000);
  const before = await counted();
  await add(20_000);
  expect(await counted()).toBe(before);
  clock.advance(MINUTE_MS);
  await eventually(async () => expect(await counted()).toBe(before + 1000));

  const lines = (await api.get('/incidents.csv')).trim().split('\r\n');
  expect(new Set(lines).size).toBe(1 + before + 1000);
});
