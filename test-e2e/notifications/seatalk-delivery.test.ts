import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS, untranslatedText } from '@dod/runtime';
import { queueChatReply } from '@dod/store';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it } from '@jest/globals';
import { eventually, startOnCallSystem } from '../harness/index.ts';
import { type NotifierSystem, startNotifierSystem } from '../harness/notifier-system.ts';
import { startSeatalk } from '../stand-ins/seatalk.ts';

let system: NotifierSystem;

beforeAll(async () => {
  system = await startNotifierSystem(({ seatalk, phone }) => ({
    seatalk: seatalk.config,
    webhooks: [{ name: 'phone', fallback: true, ...phone.webhook }],
    users: [{ email: 'admin@example.com', role: 'admin' }],
    teams: [
      { name: 'shop', channel: 'g-shop', lead: 'lead@example.com', rota: { members: ['oncall@example.com'] } },
      { name: 'stale', channel: 'disbanded', lead: 'lead@example.com', rota: { members: ['left@example.org'] } },
    ],
  }));
});
// Lets the rate limits reset.
beforeEach(() => system.clock.advance(MINUTE_MS));
afterEach(() => system.seatalk.failWith(() => undefined));
afterAll(() => system.stop());

const about = (id) => system.seatalk.messages.filter(({ text }) => new RegExp(`${id}\\b`).test(text));
const cardsOf = (id) => about(id).filter(({ elements }) => elements);
const threadOf = (id) => system.seatalk.messages.filter(({ threadId }) => threadId === cardsOf(id)[0]!.id);
const paged = (id) => about(id).flatMap(({ user }) => user ?? []);
const resolve = (id) =>
  system.signal(id, { type: 'resolved', actor: 'admin@example.com', reason: untranslatedText('Fixed by hand.') });

describe('cards', () => {
  it('makes one card and one page of 50 repeats of an alert', async () => {
    const seatalk = await startSeatalk();
    const config = { seatalk: seatalk.config, users: [{ email: 'admin@example.com', role: 'admin' }] };
    const system = await startOnCallSystem({ config });
    seatalk.useClock(system.clock.now);
    try {
      const labels = { alertname: 'CartDown', severity: 'critical' };
      const annotations = { summary: 'No cart answers', runbook_url: 'https://runbooks.example.com/cart' };
      const alerts = [{ status: 'firing', labels, annotations, startsAt: system.clock.now().toISOString() }];
      for (let sent = 0; sent < 50; sent++) await system.api('POST', '/webhook/alertmanager', { version: '4', alerts });
      await system.waitUntilIdle();
      await eventually(() => expect(seatalk.directTo('admin@example.com')).toHaveLength(1));
      await system.actOnIncident('ack');
      await eventually(() => expect(seatalk.messages.map(({ text }) => text).join()).toContain('owns it'));
      expect(seatalk.directTo('admin@example.com')).toHaveLength(1);
      expect(seatalk.cards()).toMatchObject([{ group: 'g-ops', text: expect.stringContaining('No cart answers') }]);
      expect(seatalk.cards()[0]!.text).toContain(annotations.runbook_url);
    } finally {
      await system.stop();
      await seatalk.stop();
    }
  });

  it('updates the card in place, with progress in its thread and buttons only while they apply', async () => {
    const id = await system.open('warning');
    await system.waitUntilDelivered();
    expect(cardsOf(id)).toMatchObject([{ group: 'g-shop', buttons: [`ack:${id}`] }]);
    await system.propose(id);
    await system.waitUntilDelivered();
    expect(cardsOf(id)[0]!.buttons).toEqual([`approve:${id}:plan-${id}`, `reject:${id}:plan-${id}`, `ack:${id}`]);
    await resolve(id);
    await system.waitUntilDelivered();
    expect(cardsOf(id)).toMatchObject([{ updates: 2, buttons: [], text: expect.stringContaining('Resolved') }]);
    expect(threadOf(id).map(({ text }) => text)).toEqual([
      expect.stringMatching(/Scale it up\.\nIt runs by itself 30s/),
      '[Resolved] Fixed by hand.',
    ]);
    expect(paged(id)).toEqual([]);
  });

  it('counts consent only from a card that was delivered with the whole plan', async () => {
    const [id, long] = [await system.open('warning'), await system.open('warning')];
    await system.waitUntilDelivered();
    system.seatalk.failWith((path) => (path.endsWith('/update') ? 2 : undefined));
    await system.propose(id);
    await eventually(async () => expect((await system.deliveries(id))[1]!.error).toContain('code 2'));
    expect((await system.incident(id)).consentAt).toBeNull();
    system.seatalk.failWith(() => undefined);
    await system.propose(long, [{ path: 'data', before: 'a', after: 'b'.repeat(2000) }]);
    await system.waitUntilDelivered(100);
    expect((await system.incident(id)).consentAt).not.toBeNull();
    expect((await system.incident(long)).consentAt).toBeNull();
    expect(cardsOf(long)[0]!.text).toContain('too long to show');
  });

  it('sends a new card once the old one is too old to edit', async () => {
    const id = await system.open('warning');
    await system.waitUntilDelivered();
    system.clock.advance(8 * DAY_MS);
    await resolve(id);
    await system.waitUntilDelivered();
    expect(cardsOf(id).map(({ text }) => text.includes('Resolved'))).toEqual([false, true]);
  });

  it('gathers info into a digest', async () => {
    const ids = await system.openMany(2, 'info', () => 'shop');
    await eventually(async () => expect(await system.deliveries(ids[1]!)).toHaveLength(1));
    system.clock.advance(HOUR_MS);
    await system.waitUntilDelivered();
    expect(about(ids[0])).toMatchObject([{ group: 'g-shop', text: expect.stringContaining(`${ids[1]} Cart`) }]);
  });
});

describe('pages', () => {
  it('writes to whoever is on duty and mentions them, again, and then to the lead as well', async () => {
    const id = await system.open('critical', 'shop', '<mention-tag target="seatalk://user?id=0"/> **down**');
    await system.waitUntilDelivered();
    for (let repeats = 0; repeats < 2; repeats++) {
      system.clock.advance(5 * MINUTE_MS);
      await system.signal(id, { type: 'deadline' });
      await system.waitUntilDelivered();
    }
    expect(paged(id).sort()).toEqual(['e_lead', 'e_oncall', 'e_oncall', 'e_oncall']);
    expect(threadOf(id).map(({ mentions }) => mentions.join())).toEqual([
      'oncall@example.com',
      'oncall@example.com',
      'oncall@example.com,lead@example.com',
    ]);
    expect(threadOf(id)[0]!.raw).toContain('\\*\\*down');
    expect(cardsOf(id)).toMatchObject([{ mentions: [] }]);
    expect(system.phone.messages).toEqual([]);
  });

  it('pages the assignee', async () => {
    const id = await system.open('warning');
    await system.signal(id, { type: 'assigned', actor: 'admin@example.com', assignee: 'dev@example.com' });
    await system.waitUntilDelivered();
    expect(paged(id)).toEqual(['e_dev']);
  });

  it('reaches the default group and the admins when no team matches', async () => {
    const id = await system.open('critical', null);
    await system.waitUntilDelivered();
    expect([cardsOf(id)[0]!.group, paged(id)]).toEqual(['g-ops', ['e_admin']]);
  });

  it('skips a person and a group that cannot be reached, and says so', async () => {
    const id = await system.open('critical', 'stale');
    await system.waitUntilDelivered();
    expect([cardsOf(id)[0]!.group, paged(id)]).toEqual(['g-ops', ['e_lead']]);
    expect(await system.deliveries(id)).toContainEqual(
      expect.objectContaining({ recipient: 'left@example.org', error: expect.stringContaining('knows no employee') }),
    );
  });

  it('gets a new token when the old one is revoked', async () => {
    system.seatalk.revokeTokens();
    const id = await system.open('critical');
    await system.waitUntilDelivered();
    expect((await system.deliveries(id)).map(({ attempts }) => attempts)).toEqual([1, 1, 1]);
  });

  it('loses nothing in a 10-minute outage and a restart, and phones meanwhile', async () => {
    system.seatalk.setDown(true);
    const [critical, warning] = [await system.open('critical'), await system.open('warning')];
    await resolve(warning);
    const reply = { key: 'k', channel: 'seatalk', target: { user: 'e_dev' }, text: 'An answer' } as const;
    await system.store.transaction((tx) => queueChatReply(tx, reply));
    await eventually(async () => expect((await system.deliveries(critical))[1]!.error).toContain('HTTP 503'));
    system.clock.advance(5 * MINUTE_MS);
    await eventually(() => expect(system.phone.messages.filter((one) => one.incidentId === critical)).toHaveLength(1));
    const counted = (await system.metrics.deliveries.get()).values.map(({ labels }) => labels);
    expect(counted).toContainEqual({ channel: 'seatalk-direct', kind: 'page', status: 'undeliverable' });
    await system.startServices();
    system.clock.advance(5 * MINUTE_MS);
    system.seatalk.setDown(false);
    await system.waitUntilDelivered(SECOND_MS);
    expect(paged(critical)).toEqual(['e_oncall']);
    expect(about(critical).flatMap(({ mentions }) => mentions)).toEqual(['oncall@example.com']);
    expect([cardsOf(critical).length, cardsOf(warning).length]).toEqual([1, 1]);
    expect(threadOf(warning)).toMatchObject([{ text: '[Resolved] Fixed by hand.' }]);
    expect(system.seatalk.directTo('dev@example.com').at(-1)!.text).toBe('An answer');
  });
});

it('sends replies once, in order and whole, even when their thread is gone', async () => {
  system.seatalk.failWith((_path, body) => (body.message?.thread_id === 'gone' ? 4010 : undefined));
  const long = '长'.repeat(3000);
  const to = { channel: 'seatalk', target: { group: 'g-replies' }, threadId: 'gone' } as const;
  await system.store.transaction(async (tx) => {
    for (const text of [long, 'Next', 'Next']) await queueChatReply(tx, { ...to, key: text.slice(0, 4), text });
  });
  await system.waitUntilDelivered(100);
  const texts = system.seatalk.messages.filter(({ group }) => group === 'g-replies').map(({ text }) => text);
  expect(texts.join('')).toBe(`${long}Next`);
});
