import { resolveTeamPolicy } from '@dod/config';
import { type IncidentSignal, openIncident } from '@dod/lifecycle';
import { HOUR_MS, MINUTE_MS, SECOND_MS, untranslatedText } from '@dod/runtime';
import { applyIncidentSignals, deliveries, findIncident, plans, saveIncidentChanges } from '@dod/store';
import { afterAll, beforeAll, beforeEach, describe, expect, it } from '@jest/globals';
import { eq } from 'drizzle-orm';
import { eventually, type System, startSystem } from '../harness/index.ts';
import { startWebhookReceiver } from '../stand-ins/webhook-receiver.ts';

let system: System;
let all: Awaited<ReturnType<typeof startWebhookReceiver>>;
let shop: typeof all;
let opened = 0;

beforeAll(async () => {
  [all, shop] = await Promise.all([startWebhookReceiver(), startWebhookReceiver()]);
  const config = {
    teams: [{ name: 'shop', lead: 'lead@example.com', rota: { members: ['oncall@example.com'] } }],
    webhooks: [
      { name: 'all', ...all.webhook },
      { name: 'shop', teams: ['shop'], ...shop.webhook },
    ],
  };
  system = await startSystem({ services: ['notifier'], config });
});
beforeEach(() => all.answerWith(() => 204));
afterAll(async () => {
  await system.stop();
  await Promise.all([all.stop(), shop.stop()]);
});

async function open(severity, team: string | null = null, on = system) {
  const number = ++opened;
  const id = `INC-${number}`;
  const counts = { alertCount: 1, firingCount: 1, silencedCount: 0 };
  const about = { title: 'Cart is down', cluster: '', namespace: 'shop', subject: null, labels: {}, proposal: null };
  await on.store.transaction((tx) => {
    const fields = { id, number, createdAt: tx.now, groupKey: id, team, ...counts, ...about };
    const start = { severity, summary: false, reason: untranslatedText('It fired.') };
    return saveIncidentChanges(tx, [openIncident(fields, start, [], resolveTeamPolicy(tx.config, team), tx.now)]);
  });
  return id;
}
const signal = (id, one: IncidentSignal) => system.store.transaction((tx) => applyIncidentSignals(tx, id, one));
const raise = (id) => signal(id, { type: 'raised', severity: 'critical', reason: untranslatedText('It got worse.') });
const about = (id, list = all.messages) => list.filter(({ incidentId }) => incidentId === id);
const kinds = (id) => about(id).map(({ kind }) => kind);
const rows = (id) =>
  system.store.query((db) => db.select().from(deliveries).where(eq(deliveries.incidentId, id)).orderBy(deliveries.id));
const waitForDeliveries = (id, expected) => eventually(async () => expect(await rows(id)).toMatchObject(expected));
const consentAt = async (id) => (await system.store.query((db) => findIncident(db, id)))!.consentAt;

/** Delays the answers to the messages that `which` picks, until the returned function is called. */
function hold(receiver, which) {
  let release = () => {};
  const released = new Promise<number>((resolve) => (release = () => resolve(204)));
  receiver.answerWith((message) => (which(message) ? released : 204));
  return release;
}

async function propose(id) {
  const target = { kind: 'Deployment', namespace: 'shop', name: 'cart' } as const;
  const diff = [{ path: 'spec.replicas', before: '2', after: '4' }];
  const previews = [{ uid: 'u', priors: {}, diff, reduces: false, undoable: true, overwrittenBy: [] }];
  const actions = [{ type: 'scale' as const, target, replicas: 4 }];
  const plan = { id: `plan-${id}`, incidentId: id, createdAt: new Date(), cluster: '', hash: 'h', actions, previews };
  await system.store.query((db) => db.insert(plans).values({ ...plan, kind: 'fix', status: 'proposed' }));
  await signal(id, { type: 'planned', planId: plan.id, consent: true, reason: untranslatedText('Scale it up.') });
}

describe('notifier', () => {
  it('pages whoever is on duty, and names the lead when nobody answers', async () => {
    const id = await open('critical', 'shop');
    system.clock.advance(11 * MINUTE_MS);
    await signal(id, { type: 'deadline' });
    const link = `${system.url}/incidents/${id}`;
    await eventually(() =>
      expect(about(id, shop.messages)).toMatchObject([
        {
          kind: 'page',
          state: 'DOD_NOTIFIED',
          title: 'Cart is down',
          onDuty: 'oncall@example.com',
          teamLead: null,
          link,
        },
        { kind: 'page', state: 'EVENT_CREATED', teamLead: 'lead@example.com' },
      ]),
    );
    await waitForDeliveries(await open('critical', 'other'), [{ channel: 'all', status: 'delivered' }]);
  });

  it('honours Retry-After, and delivers in order under the same id after an outage and a restart', async () => {
    all.answerWith(() => ({ status: 429, headers: { 'retry-after': '120' } }));
    const id = await open('warning');
    await signal(id, { type: 'resolved', actor: 'admin@example.com', reason: untranslatedText('Fixed.') });
    await waitForDeliveries(id, [{ attempts: 1, error: 'The webhook answered 429.' }, { attempts: 0 }]);
    expect((await rows(id))[0]!.nextAttemptAt.getTime() - system.clock.now().getTime()).toBeGreaterThan(90 * SECOND_MS);
    await system.stopServices();
    all.answerWith(() => 204);
    system.clock.advance(2 * MINUTE_MS);
    await system.startServices();
    await eventually(() => expect(about(id).map(({ state }) => state)).toEqual(['ANALYZING', 'RESOLVED']));
    expect(about(id, all.attempts)[0].id).toBe(about(id)[0].id);
  });

  it('gives up a refused card, follows no redirect, and never gives up a page', async () => {
    all.answerWith(() => ({ status: 307, headers: { location: shop.webhook.url } }));
    const id = await open('warning');
    await raise(id);
    const error = expect.stringContaining('307');
    await waitForDeliveries(id, [
      { status: 'failed', error },
      { status: 'owed', error },
    ]);
    all.answerWith(() => 204);
    system.clock.advance(MINUTE_MS);
    await eventually(() => expect(kinds(id)).toEqual(['page']));
    expect(about(id, shop.attempts)).toEqual([]);
    expect(system.logs).toContainEqual(expect.objectContaining({ level: 'error', incident: id, kind: 'card' }));
  });

  it("keeps a page clear of other incidents' cards and of a slow channel", async () => {
    const stuck = await Promise.all(Array.from({ length: 12 }, () => open('warning')));
    await eventually(() => stuck.every((id) => about(id).length === 1));
    const releases = [hold(all, ({ incidentId }) => stuck.includes(incidentId)), hold(shop, () => true)];
    for (const id of stuck)
      await signal(id, { type: 'no_plan', news: true, reason: untranslatedText('No fix is known.') });
    const id = await open('warning', 'shop');
    await raise(id);
    await eventually(() => expect(kinds(id)).toEqual(['card', 'page']));
    expect((await rows(stuck[0])).at(-1)).toMatchObject({ status: 'owed', error: null });
    for (const release of releases) release();
  });

  it('lets a page overtake a card that keeps failing', async () => {
    all.answerWith(({ kind }) => (kind === 'card' ? 500 : 204));
    const id = await open('warning');
    await raise(id);
    await eventually(() => {
      system.clock.advance(15 * SECOND_MS);
      expect(kinds(id)).toEqual(['page']);
    });
    await waitForDeliveries(id, [{ status: 'superseded' }, { status: 'delivered' }]);
  });

  it('starts the objection window only once the plan has been delivered', async () => {
    const release = hold(all, ({ plan }) => plan);
    const id = await open('warning');
    await propose(id);
    await eventually(() => about(id, all.attempts).length === 2);
    expect(about(id, all.attempts)[1].plan).toMatchObject({
      steps: [{ description: 'Scale Deployment shop/cart to 4', diff: [{ before: '2', after: '4' }] }],
      notice: expect.stringMatching(/run by itself 30s.*dod reject/),
    });
    expect(await consentAt(id)).toBeNull();
    release();
    await eventually(async () => expect(await consentAt(id)).not.toBeNull());
  });

  it('gathers info alerts into one digest, which does not count as consent', async () => {
    const [first, second] = [await open('info'), await open('info')];
    await propose(second);
    await waitForDeliveries(second, [{ queue: 'gathering' }, { queue: 'gathering' }]);
    system.clock.advance(HOUR_MS);
    await waitForDeliveries(second, [{ status: 'delivered' }, { status: 'delivered' }]);
    expect(all.messages.filter(({ kind }) => kind === 'digest')).toMatchObject([
      { total: 2, items: [{ incidentId: second, state: 'WAITING_CONFIRM' }, { incidentId: first }] },
    ]);
    expect(await consentAt(second)).toBeNull();
  });

  it('sends each once and in order from two copies', async () => {
    const copy = await system.addCopy();
    const ids = await Promise.all(Array.from({ length: 30 }, () => open('warning')));
    await Promise.all(ids.map(raise));
    for (const id of ids) await waitForDeliveries(id, [{ status: 'delivered' }, { status: 'delivered' }]);
    await copy.stop();
    expect(ids.map(kinds)).toEqual(ids.map(() => ['card', 'page']));
  });

  it('logs a page that no channel takes', async () => {
    const bare = await startSystem({ services: ['notifier'] });
    try {
      const incident = await open('critical', null, bare);
      const line = expect.objectContaining({ incident, msg: expect.stringContaining('undeliverable') });
      await eventually(() => expect(bare.logs).toContainEqual(line));
    } finally {
      await bare.stop();
    }
  });
});
