import { DAY_MS, HOUR_MS } from '@dod/runtime';
import { diagnoses, journal, nodeCommands, runs } from '@dod/store';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { Validator } from '@seriousme/openapi-schema-validator';
import * as z from 'zod';
import { type ConsoleSystem, startConsoleSystem } from '../harness/console-system.ts';

let api: ConsoleSystem;
let viewer: string;
let operator: string;

beforeAll(async () => {
  api = await startConsoleSystem({ users: [{ email: 'oncall@example.com', role: 'operator' }] });
  viewer = (await api.token('wallboard', 'viewer')).token;
  operator = (await api.token('OnCall@example.com', 'operator')).token;
});
afterAll(() => api?.stop());

async function everyPage(path, between?) {
  const items = [];
  let next = '';
  do {
    const page = await api.get(`${path}&after=${encodeURIComponent(next)}`);
    items.push(...page.items);
    next = page.next;
    await between?.();
  } while (next);
  return items;
}

describe('incidents', () => {
  it('has null for what is not known yet, under any spelling of the id', async () => {
    const id = await api.fire('fresh');
    for (const spelling of [id, id.toLowerCase(), id.slice(4)]) {
      expect(await api.get(`/incidents/${spelling}`)).toMatchObject({
        id,
        state: 'ANALYZING',
        diagnosis: null,
        decision: null,
        plan: null,
        alerts: [{ fingerprint: 'fresh-0', status: 'firing', incidentId: id }],
      });
    }
  });

  it('filters by state, severity and words', async () => {
    const id = await api.fire('needle', { summary: '磁盘 100% 已满' });
    const ids = async (query) => (await api.get(`/incidents?${query}`)).items.map((one) => one.id);
    expect(await ids('q=NEEDLE&state=open&severity=Warning')).toEqual([id]);
    expect(await ids(`q=${id.toLowerCase()} needle`)).toEqual([id]);
    for (const word of ['n_edle', 'n%25e', 'n%5Ceedle', 'needle%5C']) expect(await ids(`q=${word}`)).toEqual([]);
    expect(await ids('q=needle&team=other')).toEqual([]);
    await api.call('POST', `/incidents/${id}/resolve`);
    expect(await ids('q=needle&state=open')).toEqual([]);
    expect(await ids('q=needle&state=Resolved,closed')).toEqual([id]);
  });

  it('lists the root cause, once there is one', async () => {
    const { id } = await api.createPlannedIncident('explained');
    await api.fire('unexplained');
    const found = { id, cause: 'bad-rollout', rootCause: 'Revision 2 of explained exits at start.' };
    expect((await api.get('/incidents?q=explained')).items).toMatchObject([{ cause: null, rootCause: null }, found]);
  });

  it('finds an incident by its latest root cause', async () => {
    const { id } = await api.createPlannedIncident('sought');
    const ids = async (q) => (await api.get(`/incidents?q=${q}`)).items.map((one) => one.id);
    expect(await ids('sought EXITS bad-rollout')).toEqual([id]);

    const report = { findings: [{ cause: 'oom-killed', rootCause: 'The Heap outgrew its limit.' }] };
    await api.system.store.query((db) =>
      db.insert(diagnoses).values({ incidentId: id, createdAt: new Date(), report }),
    );
    expect(await ids('heap oom-killed')).toEqual([id]);
    expect(await ids('sought exits')).toEqual([]);
  });

  it('pages without repeats or gaps while incidents arrive', async () => {
    const before = (await api.get('/incidents?limit=500')).items.map(({ id }) => id);
    let arrivals = 0;
    const seen = await everyPage('/incidents?limit=1', () => api.fire(`late${arrivals++}`));
    expect(seen.map(({ id }) => id)).toEqual(before);
    expect(await api.get('/incidents?limit=1')).toMatchObject({ total: before.length * 2 });
  });

  it('caps the alerts of one incident, and pages the rest', async () => {
    const id = await api.fire('storm', { count: 510 });
    const incident = await api.get(`/incidents/${id}`);
    expect([incident.alerts.length, incident.alertCount]).toEqual([500, 510]);
    const all = await everyPage(`/alerts?incidentId=${id}&limit=255`);
    expect(new Set(all.map(({ fingerprint }) => fingerprint)).size).toBe(510);
  });

  it('approves once, for the right role and the right plan', async () => {
    const { id, planId } = await api.createPlannedIncident('cart');
    const approve = async (plan, token?) =>
      (await api.call('POST', `/incidents/${id}/approve`, { planId: plan }, token)).status;
    expect([
      await approve(planId, viewer),
      await approve('plan-old'),
      await approve(planId),
      await approve(planId),
    ]).toEqual([403, 409, 200, 409]);
    expect(await api.get(`/incidents/${id}`)).toMatchObject({
      state: 'AUTO_RESOLVING',
      plan: {
        status: 'approved',
        approval: { approver: 'admin' },
        descriptions: ['Roll Deployment shop/cart back to revision 1'],
      },
    });
    const { items } = await api.get(`/audit?incidentId=${id}&action=plan.approve`);
    expect(items.map(({ result }) => result)).toEqual(['refused', 'ok', 'refused', 'refused']);
    expect((await api.get(`/incidents/${id}/observations`)).items).toEqual([
      { source: 'logs', text: expect.stringContaining('FATAL') },
    ]);
  });

  it('redacts what people write', async () => {
    const { id } = await api.createPlannedIncident('search');
    const text = 'use postgres://app:hunter2secret@db/shop';
    const posts = {
      reject: { reason: text },
      feedback: { verdict: 'incorrect', comment: text },
      ack: undefined,
      resolve: { reason: text },
      close: undefined,
    };
    for (const [verb, body] of Object.entries(posts))
      expect((await api.call('POST', `/incidents/${id}/${verb}`, body, operator)).status).toBe(200);
    const incident = await api.get(`/incidents/${id}`);
    expect(incident).toMatchObject({
      state: 'CLOSED',
      feedback: [{ author: 'oncall@example.com', comment: expect.stringContaining('[redacted') }],
    });
    expect(JSON.stringify([incident, await api.get('/audit')])).not.toContain('hunter2');
  });
});

describe('silences and the pause', () => {
  it.each([[['app="a\\"b"']], [[{ name: 'app', value: 'a"b', isRegex: false }]], [{ app: 'a"b' }]])(
    'reads the matchers %j',
    async (matchers) => {
      const made = await api.call('POST', '/silences', { matchers, duration: '1h' }, operator);
      expect(made).toMatchObject({ status: 201, body: { matchers: ['app="a\\"b"'], createdBy: 'oncall@example.com' } });
      expect((await api.get('/silences')).items).toEqual([made.body]);
      expect((await api.call('DELETE', `/silences/${made.body.id}`)).status).toBe(200);
      expect((await api.get('/silences')).total).toBe(0);
    },
  );

  it('pages silences that have ended', async () => {
    expect(await everyPage('/silences?all=true&limit=2')).toHaveLength(3);
  });

  it('lets an operator pause, and only an admin lift it', async () => {
    expect((await api.call('POST', '/pause', undefined, operator)).body).toMatchObject({
      paused: true,
      by: 'oncall@example.com',
    });
    expect((await api.call('POST', '/pause', { paused: false }, operator)).status).toBe(403);
    expect((await api.call('POST', '/pause', { paused: false })).body.paused).toBe(false);
  });
});

describe('bad requests', () => {
  it.each([
    ['GET', '/incidents?limit=0', undefined, 400, 'limit'],
    ['GET', '/incidents?limit=501', undefined, 400, 'limit'],
    ['GET', '/incidents?state=opne', undefined, 400, 'opne'],
    ['GET', '/incidents?after=99999999999999999999', undefined, 400, 'after'],
    ['GET', '/runs?after=1', undefined, 400, 'after'],
    ['GET', '/incidents?q=%00', undefined, 400, 'NUL'],
    ['GET', '/incidents/%00', undefined, 400, 'NUL'],
    ['GET', '/incidents/%E0%A4%A', undefined, 400, 'decode'],
    ['GET', '/incidents/99999999999999999999', undefined, 404, 'no incident'],
    ['GET', '/nothing', undefined, 404, 'openapi.json'],
    ['POST', '/incidents/1/approve', '{"planId":', 400, 'not JSON'],
    ['POST', '/incidents/1/approve', undefined, 400, 'planId'],
    ['POST', '/incidents/9999/ack', undefined, 404, 'no incident'],
    ['POST', '/incidents/1/ack', '{"reason":"\\ud800"}', 400, 'surrogate'],
    ['POST', '/incidents/1/ack', { reason: 'x'.repeat(2001) }, 400, 'reason'],
    ['POST', '/incidents/1/ack', { reason: 'x'.repeat(300_000) }, 413, 'KiB'],
    ['POST', '/silences', { matchers: ['app'], duration: '1h' }, 400, 'not a matcher'],
    ['POST', '/silences', { matchers: ['app=a'] }, 400, 'duration'],
    ['POST', '/silences', { duration: '1h' }, 400, 'matchers'],
    ['POST', '/pause', { pause: false }, 400, 'pause'],
    ['POST', '/tokens', { name: 'DOD-Agent', role: 'viewer' }, 400, 'reserved'],
    ['POST', '/tokens', { name: 'oncall@example.com', role: 'admin' }, 400, 'operator'],
    ['POST', '/dead-letters/7/replay', undefined, 404, 'no dead letter'],
  ])('%s %s is refused (%#)', async (method, path, body, status, cause) => {
    expect(await api.call(method, path, body)).toMatchObject({
      status,
      body: { error: expect.stringContaining(cause) },
    });
  });
});

describe('the OpenAPI document', () => {
  it('is valid, and describes the real answers', async () => {
    const { id, planId } = await api.createPlannedIncident('ledger');
    await api.call('POST', `/incidents/${id}/approve`, { planId });
    await api.system.store.transaction(async ({ db, now }) => {
      await db.insert(runs).values({ id: planId, planId, incidentId: id, status: 'running', startedAt: now });
      await db.insert(journal).values({ runId: planId, step: 0, phase: 'intent', at: now, details: {} });
      const command = { id, cluster: '', command: 'jstack 1', reason: '', advice: '' };
      await db.insert(nodeCommands).values({ ...command, status: 'waiting', createdAt: now, updatedAt: now });
    });
    expect((await api.get(`/incidents/${id}`)).plan.run.journal).toHaveLength(1);

    const document = await api.get('/openapi.json');
    expect(await new Validator().validate(structuredClone(document))).toEqual({ valid: true });
    for (const [template, { get }] of Object.entries<any>(document.paths)) {
      const schema = get?.responses[200].content['application/json']?.schema;
      if (/\/(drafts|documents)\//.test(template)) continue;
      if (!schema || get.parameters.some(({ name }) => name === 'q')) continue;
      // These need a run of a procedure.
      if (/procedures|runs.*\/(report|checkpoint)$/.test(template)) continue;
      const { body } = await api.system.api('GET', template.replace('{id}', template.includes('runs') ? planId : id));
      expect([template, z.fromJSONSchema(schema).parse(body)]).toEqual([template, body]);
    }
  });
});

describe('the dashboard page', () => {
  it('needs no token, and allows only its own scripts', async () => {
    const response = await fetch(api.system.url);
    expect(await response.text()).toContain('<div id="root">');
    expect(response.headers.get('content-security-policy')).toContain("default-src 'self'");
  });
});

describe('as time passes', () => {
  it('expires a token', async () => {
    const { token } = await api.token('brief', 'viewer', '1h');
    expect((await api.call('GET', '/me', undefined, token)).status).toBe(200);
    api.system.clock.advance(HOUR_MS);
    expect((await api.call('GET', '/me', undefined, token)).body.error).toContain('expired');
  });

  it('keeps the alerts of an incident after they move to a later one', async () => {
    const first = await api.fire('twice', { count: 3 });
    await api.call('POST', `/incidents/${first}/resolve`);
    await api.call('POST', `/incidents/${first}/close`);
    api.system.clock.advance(HOUR_MS);
    expect(await api.fire('twice', { count: 2 })).not.toBe(first);
    const alerts = await everyPage(`/alerts?incidentId=${first}&limit=1`);
    expect(alerts.map(({ fingerprint }) => fingerprint).sort((one, other) => one.localeCompare(other))).toEqual([
      'twice-0',
      'twice-1',
      'twice-2',
    ]);
  });

  it('measures the incidents of the window', async () => {
    api.system.clock.advance(DAY_MS / 2);
    expect((await api.get('/stats?window=1h')).figures.successRate.value).toBeNull();
    const [solved, rejected] = [await api.fire('solved'), (await api.createPlannedIncident('rejected')).id];
    await api.call('POST', `/incidents/${solved}/resolve`);
    await api.call('POST', `/incidents/${rejected}/reject`);
    await api.call('POST', `/incidents/${rejected}/feedback`, { verdict: 'incorrect' });
    expect(await api.get('/stats?window=1h')).toMatchObject({
      window: { incidents: 2 },
      figures: {
        successRate: { value: 0.5 },
        meanSecondsToResolve: { value: expect.any(Number) },
        escalationRate: { value: 0.5 },
        misjudgementRate: { value: 1 },
        automationRate: { value: 0 },
      },
    });
  });
});

describe('an outage', () => {
  it('is a 503 that names the service, while reads go on', async () => {
    await api.system.startServices(['console']);
    expect(await api.call('POST', '/incidents/1/ack')).toMatchObject({
      status: 503,
      body: { error: expect.stringContaining('correlate') },
    });
    expect((await api.call('GET', '/incidents/1')).status).toBe(200);
  });
});
