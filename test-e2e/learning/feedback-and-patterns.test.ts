// What dod-agent learns from the people who resolve incidents.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { type ChatSystem, startChatSystem } from '../harness/chat-system.ts';
import { eventually, runDod } from '../harness/index.ts';

let chat: ChatSystem;
beforeAll(async () => void (chat = await startChatSystem()));
afterAll(() => chat.stop());

const lag = { alertname: 'LedgerLag', severity: 'warning', namespace: 'bank', deployment: 'ledger' };
const get = async (path: string) => (await chat.api('GET', `/api/v1${path}`)).body;
const post = (path: string, body: object = {}, token?: string) => chat.api('POST', `/api/v1${path}`, body, token);
const dod = (...args: string[]) => runDod(args, { env: { DOD_URL: chat.url, DOD_TOKEN: chat.adminToken } });

it('asks whoever resolved an incident what happened, and records the answer', async () => {
  await chat.fire(lag);
  const thread_id = await chat.card();
  await chat.answerTo(`message:${await chat.postInGroup('banker', 'resolve', { thread_id })}`);
  await eventually(async () =>
    expect(await chat.answers()).toContainEqual(
      expect.objectContaining({ key: 'account INC-1', threadId: thread_id, status: 'delivered' }),
    ),
  );

  await chat.postInGroup('dev', 'that was a long night for everyone', { thread_id });
  const say = async (name: string, text: string) =>
    chat.answerTo(`message:${await chat.postInGroup(name, text, { thread_id })}`);
  expect(await say('stranger', 'fix: delete everything')).toMatch(/operator/);
  expect(await say('banker', 'a wedged partition, with password=hunter2hunter2')).toMatch(/recorded.*fix:/s);
  expect(await say('banker', 'Fix: restarted ledger')).toMatch(/recorded/);
  expect((await chat.getIncident()).feedback).toMatchObject([
    { author: 'banker@example.com', verdict: null, actualRootCause: expect.stringMatching(/wedged.*\[redacted/) },
    { actualResolution: 'restarted ledger' },
  ]);
});

it('shows that the next time, as a similar incident and as a pattern', async () => {
  await chat.actOnIncident('close');
  await chat.resolve(lag);
  await chat.fire(lag);
  await chat.fire({ ...lag, deployment: 'teller' });
  expect((await get('/incidents/2/similar')).items).toMatchObject([{ id: 'INC-1', fix: 'restarted ledger' }]);
  expect((await get('/incidents/3/similar')).items).toEqual([]);
  const pattern = {
    occurrences: 2,
    successRate: 1,
    escalationRate: 1,
    recommendation: { kind: 'manual', text: 'restarted ledger' },
  };
  expect(await get('/patterns')).toMatchObject({ total: 1, items: [pattern] });
  expect(await get('/incidents/2/pattern')).toMatchObject(pattern);
  expect((await get('/patterns?team=shop')).total).toBe(0);
  expect((await get('/noisy-alerts')).items).toMatchObject([{ name: 'LedgerLag', incidents: 3, workloads: 2 }]);
  expect((await dod('patterns')).stdout).toMatch(/2× {2}LedgerLag on bank\/ledger.*Recommended: restarted ledger/s);
});

it('reports accuracy by service, by the latest verdict on each incident', async () => {
  expect((await chat.actOnIncident('feedback', {})).status).toBe(400);
  await chat.actOnIncident('feedback', { verdict: 'incorrect' });
  await chat.actOnIncident('feedback', { verdict: 'helpful' });
  expect((await dod('feedback', '3', 'incorrect', '--cause', 'a full disk')).code).toBe(0);
  expect(await get('/accuracy')).toMatchObject({
    judged: 2,
    accuracy: 0.5,
    byService: [
      { service: 'bank/teller', incorrect: 1 },
      { service: 'bank/ledger', helpful: 1 },
    ],
    commonMisses: [{ incidentIds: ['INC-3'], actual: ['a full disk'] }],
  });
});

const pending = (kind: string) =>
  eventually(async () => {
    const draft = (await get('/drafts?status=pending')).items.find((one: any) => one.kind === kind);
    expect(draft).toBeDefined();
    return draft;
  });

it('drafts a knowledge entry, which is used only while it is approved', async () => {
  const learned = async () =>
    (await get('/knowledge/search?q=wedged+partition')).items.filter((hit: any) => hit.kind === 'learned');
  const { id, text } = await pending('knowledge');
  expect(text).toMatch(/## Cause.*wedged partition.*## Fix.*restarted ledger/s);
  expect(await learned()).toEqual([]);

  expect((await post(`/drafts/${id}/approve`, {}, await chat.token('reader', 'viewer'))).status).toBe(403);
  // As PowerShell saves `dod drafts show > draft.md`.
  const folder = mkdtempSync(join(tmpdir(), 'dod-draft-'));
  const file = join(folder, 'draft.md');
  writeFileSync(file, `\uFEFF${text.replace('a wedged', 'one wedged').replaceAll('\n', '\r\n')}`, 'utf16le');
  const approved = await dod('drafts', 'approve', String(id), '--file', file);
  rmSync(folder, { recursive: true });
  expect(approved).toMatchObject({ code: 0 });
  expect((await learned())[0].text).toContain('one wedged');
  expect((await post(`/drafts/${id}/approve`)).status).toBe(409);
  await post(`/drafts/${id}/reject`, { reason: 'out of date' });
  expect(await learned()).toEqual([]);
});

it('drafts an SOP, which an admin approves before it is offered for its own pattern', async () => {
  const { id, text } = await pending('sop');
  const names = async () => JSON.stringify(await get('/procedures'));
  expect(await names()).not.toContain('learned-');
  expect((await post(`/drafts/${id}/approve`, {}, await chat.token('dev', 'operator'))).status).toBe(403);
  expect((await post(`/drafts/${id}/approve`, { text: text.replace('risk:', 'rsik:') })).body.error).toMatch(/line \d/);
  expect((await post(`/drafts/${id}/approve`)).body.status).toBe('approved');
  expect(await names()).toContain('learned-');

  chat.cluster.deploy({ namespace: 'bank', name: 'ledger' });
  const again = await eventually(async () => {
    for (const open of (await get('/incidents?state=open')).items)
      for (const verb of ['resolve', 'close']) await chat.actOnIncident(verb, {}, undefined, open.id);
    await chat.resolve(lag);
    await chat.fire(lag);
    const incident = await chat.getIncident((await chat.incidents()).at(-1)!.id);
    expect(incident.plan).toMatchObject({ kind: 'sop', actions: [{ type: 'restart', target: { name: 'ledger' } }] });
    return incident;
  });
  await chat.fire({ ...lag, deployment: 'vault' });
  await chat.waitForIncident({ plan: null, decision: { action: 'escalate' } }, (await chat.incidents()).at(-1)!.id);
  expect(chat.cluster.writes).toEqual([]);
  await chat.actOnIncident('approve', { planId: again.plan.id }, undefined, again.id);
  await chat.clearAlertsAfterFix(again.id);
  await eventually(async () => expect((await get('/patterns')).items[0].recommendation.kind).toBe('sop'));
  expect(chat.cluster.writes).toHaveLength(1);
});

it('recommends what a person gave as the reason for resolving', async () => {
  const { id } = (await chat.incidents()).at(-1)!;
  await chat.actOnIncident('resolve', { reason: 'unsealed it' }, undefined, id);
  expect((await get(`/incidents/${id}/pattern`)).recommendation).toEqual({ kind: 'manual', text: 'unsealed it' });
});
