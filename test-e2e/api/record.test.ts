// The record says what happened, whatever happens later and however often a request is sent.
import { MINUTE_MS } from '@dod/runtime';
import { applyIncidentSignals, decisions, diagnoses, drafts, lockIncident, runs } from '@dod/store';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { sql } from 'drizzle-orm';
import { type ConsoleSystem, startConsoleSystem } from '../harness/console-system.ts';
import { runDod } from '../harness/index.ts';

let api: ConsoleSystem;
let kim: string;

beforeAll(async () => {
  api = await startConsoleSystem();
  kim = (await api.token('kim@example.com', 'operator')).token;
});
afterAll(() => api?.stop());

const post = (path: string, body?: object, token?: string | null) => api.call('POST', path, body, token);
const search = async (q: string) => (await api.get(`/incidents?q=${q}`)).items;
const audited = async (query: string) => (await api.get(`/audit?${query}`)).items;

it('keeps the cause and the fix of an incident that fires again and clears', async () => {
  const { id, planId } = await api.createPlannedIncident('again');
  await post(`/incidents/${id}/approve`, { planId });
  await post(`/incidents/${id}/resolve`);
  const reason = { en: 'It fired again.', 'zh-CN': '再次触发。' };
  await api.system.store.transaction((tx) =>
    applyIncidentSignals(tx, id, { type: 'fired', severity: 'critical', reason }),
  );
  await api.system.store.transaction(async (tx) => {
    await lockIncident(tx, id);
    const report = { status: 'completed' as const, findings: [], recommendations: [], limitations: [] };
    await tx.db.insert(diagnoses).values({ incidentId: id, createdAt: tx.now, report });
  });
  const { decision } = await api.get(`/incidents/${id}`);
  await api.system.store.transaction(({ db, now }) =>
    db.insert(decisions).values({ incidentId: id, createdAt: now, decision: { ...decision, riskScore: 99 } }),
  );
  const rootCause = 'Revision 2 of again exits at start.';
  const episodes = [
    { diagnosis: { findings: [{ rootCause }] }, plans: [{ id: planId, approval: { approver: 'admin' } }] },
    { diagnosis: { findings: [] }, plans: [] },
  ];
  expect(await api.get(`/incidents/${id}`)).toMatchObject({ diagnosis: { findings: [] }, plan: null, episodes });

  await api.system.store.transaction((tx) => applyIncidentSignals(tx, id, { type: 'quiet', expired: false }));
  expect(await api.get(`/incidents/${id}`)).toMatchObject({
    resolution: 'recovered',
    diagnosis: { findings: [{ rootCause }] },
    plan: { id: planId },
    decision,
    episodes,
  });
  expect((await api.get(`/incidents/${id}/observations`)).total).toBe(1);
  expect(await search('bad-rollout')).toMatchObject([{ id, rootCause }]);
  expect((await api.get('/overview?window=1h')).topCauses).toEqual([{ cause: 'bad-rollout', count: 1 }]);
  const postmortem = await api.get(`/incidents/${id}/postmortem`);
  expect(postmortem).toMatch(/## Root cause\n\n### Episode 1, .*\n\nRevision 2 of again/);
  expect(postmortem).toContain('Approved by: admin');
});

it("puts a person's cause before an incorrect diagnosis, until they take it back", async () => {
  const { id } = await api.createPlannedIncident('wrong');
  const advice = JSON.stringify({ recommendations: [{ action: 'Undo the release.' }] });
  await api.system.store.query((db) => db.update(diagnoses).set({ report: sql`report || ${advice}::jsonb` }));
  expect(await api.get(`/incidents/${id}/postmortem`)).toContain('Undo the release.');
  await post(`/incidents/${id}/reject`);
  await post(`/incidents/${id}/feedback`, { verdict: 'incorrect', actualRootCause: 'A firewall rule' });
  const postmortem = await api.get(`/incidents/${id}/postmortem`);
  expect(postmortem).toContain('## Root cause\n\nA firewall rule\n');
  expect(postmortem).toContain('marked incorrect, said: Revision 2 of wrong');
  expect(postmortem).not.toContain('```text');
  expect(postmortem).toContain('## Fix\n\n- Rejected, and not applied: ');
  const env = { DOD_URL: api.system.url, DOD_TOKEN: api.system.adminToken };
  const { stdout } = await runDod(['show', id], { env });
  expect(stdout).toContain('A firewall rule (stated by admin)');
  expect(postmortem + stdout).not.toMatch(/Undo the release|confident/);
  expect(await search('firewall')).toMatchObject([{ id, cause: null, rootCause: 'A firewall rule' }]);
  const { figures, topCauses } = await api.get('/overview?window=2h');
  expect(figures.misjudgementRate.value).toBe(1);
  expect(topCauses).toEqual([
    { cause: 'A firewall rule', count: 1 },
    { cause: 'bad-rollout', count: 1 },
  ]);

  await post(`/incidents/${id}/feedback`, { verdict: 'helpful' });
  expect((await api.get(`/incidents/${id}`)).correction).toBeNull();
  expect(await api.get('/overview?window=3h')).toMatchObject({
    figures: { misjudgementRate: { value: 0 } },
    topCauses: [{ cause: 'bad-rollout', count: 2 }],
  });
});

it('does not hold a correction against a different cause that is found later', async () => {
  const { id } = await api.createPlannedIncident('revised');
  await post(`/incidents/${id}/feedback`, { verdict: 'incorrect' });
  expect(await search('revised')).toMatchObject([{ cause: null, rootCause: null }]);
  const { diagnosis } = await api.get(`/incidents/${id}`);
  const findings = [{ ...diagnosis.findings[0], cause: 'oom-killed', signature: 'revised/oom-killed' }];
  api.system.clock.advance(1000);
  await api.system.store.transaction(({ db, now }) =>
    db.insert(diagnoses).values({ incidentId: id, createdAt: now, report: { ...diagnosis, findings } }),
  );
  expect((await api.get(`/incidents/${id}`)).correction).toBeNull();
  expect(await search('revised')).toMatchObject([{ cause: 'oom-killed' }]);
  expect((await api.get('/overview?window=4h')).topCauses).toContainEqual({ cause: 'oom-killed', count: 1 });
});

it('audits sign-outs and refused sign-ins, and reserves the name admin', async () => {
  const { id, token } = await api.token('left', 'viewer');
  const url = `${api.system.url}/api/v1/session`;
  const opened = await fetch(url, { method: 'POST', body: JSON.stringify({ token }) });
  const { csrfToken } = (await opened.json()) as { csrfToken: string };
  await fetch(url, {
    method: 'DELETE',
    headers: { cookie: opened.headers.get('set-cookie')!.split(';')[0]!, 'x-csrf-token': csrfToken },
  });
  await api.call('DELETE', `/tokens/${id}`);
  await post('/session', { token }, null);
  expect(await audited('actor=left')).toMatchObject([
    { action: 'session.open', result: 'refused', details: { refusal: 'The token was revoked.' } },
    { action: 'session.close', result: 'ok' },
    { action: 'session.open', result: 'ok' },
  ]);
  expect((await post('/tokens', { name: ' Admin', role: 'viewer' })).status).toBe(400);
});

it('leaves what others own out of a bulk acknowledgement', async () => {
  const ids = [await api.fire('own-a'), await api.fire('own-b'), await api.fire('own-c')];
  await post(`/incidents/${ids[0]}/ack`, {}, kim);
  await post(`/incidents/${ids[1]}/assign`, { assignee: 'dev@example.com' });
  const { done, failed } = (await post('/incidents/ack', { ids })).body;
  expect(done).toEqual([ids[2]]);
  expect(failed.map(({ owner }) => owner).sort()).toEqual(['dev@example.com', 'kim@example.com']);
  expect(await search('own-')).toMatchObject([
    { ackedBy: 'admin' },
    { ackedBy: null, assignee: 'dev@example.com' },
    { ackedBy: 'kim@example.com' },
  ]);
  expect(await api.get('/incidents.csv?q=own-b')).toMatch(/,assignee\r\n.*,"dev@example.com"\r\n$/);
});

it('stores a repeated write once, and a later or different one again', async () => {
  const id = await api.fire('twice');
  const writes: [string, object][] = [
    [`/incidents/${id}/notes`, { text: 'Looking' }],
    [`/incidents/${id}/feedback`, { verdict: 'helpful' }],
    [`/incidents/${id}/ack`, {}],
    ['/silences', { incidentId: id, duration: '1h' }],
  ];
  // The incident's state, which the acknowledgement answers with, moves on by itself meanwhile.
  const send = () =>
    Promise.all(writes.map(async ([path, body]) => ({ ...(await post(path, body, kim)).body, state: undefined })));
  const listActions = async () =>
    (await audited(`incidentId=${id}&actor=kim@example.com`)).map(({ action }) => action).sort();
  const [first, second] = await Promise.all([send(), send()]);
  api.system.clock.advance(MINUTE_MS / 2);
  expect([second, await send()]).toEqual([first, first]);
  expect(await listActions()).toEqual(['incident.ack', 'incident.feedback', 'incident.note', 'silence.create']);

  expect((await post('/silences', { incidentId: id, duration: '2h' }, kim)).body.id).not.toBe(first[3].id);
  api.system.clock.advance(6 * MINUTE_MS);
  await send();
  expect(await listActions()).toHaveLength(9);
});

it.each([
  ['assign', { assignee: 'Dev@example.com' }, { assignee: 'ops@example.com' }],
  ['snooze', { duration: '1h' }, { duration: '2h' }],
])('does a repeated %s once, and a later or different one again', async (act, body, other) => {
  const id = await api.fire(`double${act}`);
  const send = (given: object) => post(`/incidents/${id}/${act}`, given, kim);
  const countActs = async () =>
    (await api.get(`/incidents/${id}`)).history.filter(({ actor }) => actor === 'kim@example.com').length;
  expect(await Promise.all([send(body), send(body)])).toMatchObject([{ status: 200 }, { status: 200 }]);
  expect(await countActs()).toBe(1);
  await send(other);
  await send(body);
  expect(await countActs()).toBe(3);
  api.system.clock.advance(MINUTE_MS);
  await send(body);
  expect(await countActs()).toBe(4);
});

it("keeps the first pause's name and reason", async () => {
  await post('/pause', { reason: 'Migration' }, kim);
  expect((await post('/pause', { reason: 'Me too' })).body).toMatchObject({
    by: 'kim@example.com',
    reason: 'Migration',
  });
  expect((await post('/pause', { paused: false })).body).toMatchObject({ paused: false, by: 'admin' });
});

it('refuses a drafted SOP that could not run', async () => {
  await api.system.addCopy(['learning']);
  const write = (replicas: string) => `---
name: learned-cart
description: Scale cart
risk: high
actions:
  grow: { kubernetes: { type: scale, target: { kind: Deployment, namespace: shop, name: cart }, replicas: ${replicas} } }
steps: [grow]
---
`;
  const draft = {
    kind: 'sop' as const,
    status: 'pending' as const,
    patternId: 'cart',
    digest: 'cart',
    title: 'Cart',
    incidentIds: [],
  };
  const [row] = await api.system.store.query((db) =>
    db
      .insert(drafts)
      .values({ ...draft, createdAt: new Date(), text: write('many') })
      .returning(),
  );
  expect(await post(`/drafts/${row!.id}/approve`)).toMatchObject({
    status: 400,
    body: { error: expect.stringContaining('actions.grow.kubernetes.replicas: ') },
  });
  expect((await post(`/drafts/${row!.id}/approve`, { text: write('3') })).body.status).toBe('approved');
});

it('no longer recommends a fix that has been verified', async () => {
  const { id, planId } = await api.createPlannedIncident('done');
  const [step] = (await api.get(`/incidents/${id}`)).plan.descriptions;
  const advice = JSON.stringify({ recommendations: [{ action: step }, { action: 'Fix the release.' }] });
  await api.system.store.query((db) => db.update(diagnoses).set({ report: sql`report || ${advice}::jsonb` }));
  expect((await api.get(`/incidents/${id}`)).recommendations).toHaveLength(2);
  await api.system.store.transaction(({ db, now }) =>
    db.insert(runs).values({ id: planId, planId, incidentId: id, status: 'verified', startedAt: now, endedAt: now }),
  );
  expect((await api.get(`/incidents/${id}`)).recommendations).toEqual([{ action: 'Fix the release.' }]);
});

it('names whoever came first when it refuses an act', async () => {
  const [approved, rejected] = [await api.createPlannedIncident('first'), await api.createPlannedIncident('second')];
  const readRefusal = async (path: string, body = {}) => (await post(path, body)).body.error;
  await post(`/incidents/${approved.id}/approve`, { planId: approved.planId });
  expect(await readRefusal(`/incidents/${approved.id}/reject`)).toContain('already approved by admin.');
  await post(`/incidents/${rejected.id}/reject`, {}, kim);
  expect(await readRefusal(`/incidents/${rejected.id}/approve`, { planId: rejected.planId })).toContain(
    'already rejected by kim@example.com.',
  );
  await post(`/incidents/${rejected.id}/resolve`, {}, kim);
  for (const act of ['resolve', 'ack'])
    expect(await readRefusal(`/incidents/${rejected.id}/${act}`)).toContain('kim@example.com resolved it.');
});
