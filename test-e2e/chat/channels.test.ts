import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '@dod/runtime';
import { shifts, silences, ticketedIncidents, tickets } from '@dod/store';
import { afterEach, expect, it } from '@jest/globals';
import { eventually } from '../harness/index.ts';
import { type NotifierSystem, startNotifierSystem } from '../harness/notifier-system.ts';

let system: NotifierSystem;
afterEach(() => system.stop());

const shop = { name: 'shop', rota: { members: ['oncall@example.com'] } };
const users = [{ email: 'oncall@example.com', role: 'operator', slack_id: 'U1' }];

it('pages 2,000 incidents in a minute from two copies, within the limits and each within 10 s', async () => {
  const teams = Array.from({ length: 5 }, (_, n) => ({
    name: `team-${n}`,
    channel: `g-${n}`,
    rota: { members: [`oncall-${n}@example.com`] },
  }));
  system = await startNotifierSystem(({ seatalk }) => ({ seatalk: seatalk.config, teams }));
  await system.addCopy();
  const named = (which) =>
    new Map(
      system.seatalk.messages
        .filter(which)
        .flatMap(({ text, at }) => (text.match(/INC-\d+/g) ?? []).map((id) => [id, at] as const)),
    );
  const all: string[] = [];
  for (let step = 0; step < 10; step++) {
    system.clock.advance(5 * SECOND_MS);
    const opened = system.clock.now().getTime();
    const ids = await system.openMany(200, 'critical', (n) => `team-${n % 5}`);
    all.push(...ids);
    await eventually(() => {
      const paged = named(({ user }) => user);
      expect(ids.filter((id) => (paged.get(id) ?? Infinity) - opened > 10 * SECOND_MS)).toEqual([]);
    });
  }
  await system.waitUntilDelivered(500);
  expect(new Set(named(({ mentions }) => mentions.length > 0).keys())).toEqual(new Set(all));
  expect(new Set(named(({ group, mentions }) => group && mentions.length === 0).keys())).toEqual(new Set(all));
  expect(system.seatalk.errors).toEqual([]);
}, 180_000);

it('shows the same card in Slack, with approval buttons, a page and a mention', async () => {
  system = await startNotifierSystem(({ slack }) => ({
    language: 'zh-CN',
    slack: slack.config,
    users,
    teams: [{ ...shop, slack_channel: 'C-SHOP' }],
  }));
  const id = await system.open('critical', 'shop', '<!channel> & <@U2>');
  await system.waitUntilDelivered();
  await system.propose(id);
  await system.waitUntilDelivered(50);
  const [card] = system.slack.cards();
  expect(system.slack.cards()).toMatchObject([{ channel: 'C-SHOP', updates: 1, mentions: [] }]);
  expect(card!.buttons).toContain(`approve:${id}:plan-${id}`);
  expect(card!.text).toMatch(/建议的变更\n将 Deployment shop\/cart 的副本数调整为 4\n• spec.replicas: 2 → 4/);
  expect(system.slack.messages.filter(({ channel }) => channel === 'D1')).toMatchObject([{ mentions: [] }]);
  const thread = system.slack.messages.filter(({ threadTs }) => threadTs === card!.ts);
  expect(thread.map(({ mentions }) => mentions)).toEqual([['U1'], []]);
  expect(system.slack.messages.map(({ text }) => text).join()).not.toMatch(/It fired|Scale it up/);
  expect((await system.incident(id)).consentAt).not.toBeNull();
  expect(system.slack.errors).toEqual([]);
});

it('still refreshes later cards when the channel of an earlier one was archived', async () => {
  system = await startNotifierSystem(({ slack }) => ({
    slack: slack.config,
    teams: [{ name: 'shop', slack_channel: 'C-SHOP' }],
  }));
  const ids = [await system.open('warning', 'shop'), await system.open('warning', null)];
  for (const id of ids) await system.signal(id, { type: 'acked', actor: 'first@example.com' });
  await system.waitUntilDelivered(200);
  system.slack.archive('C-SHOP');
  // A change that is not announced reaches a card only by the refresh.
  await system.store.query((db) => db.execute(`update incidents set version = version + 1, acked_by = 'later'`));
  await eventually(() => {
    system.clock.advance(200);
    expect(system.slack.cards().find(({ channel }) => channel === 'C-OPS')!.text).toContain('Acknowledged by later');
    expect(system.slack.errors).toEqual(['is_inactive']);
  });
});

it("keeps part of a group's daily cap for pages, and rings no phone for a mention that waits", async () => {
  system = await startNotifierSystem(({ seatalk, phone }) => ({
    seatalk: { ...seatalk.config, daily_group_messages: 10 },
    webhooks: [{ name: 'phone', fallback: true, ...phone.webhook }],
    teams: [shop],
  }));
  const inGroup = () => system.seatalk.messages.filter(({ group }) => group).map(({ mentions }) => mentions.length);
  await system.open('warning');
  await system.waitUntilDelivered();
  const ids: string[] = [];
  for (const paged of [1, 2, 3]) {
    ids.push(await system.open('critical'));
    await eventually(async () => (await system.deliveries(ids.at(-1)!)).some(({ status }) => status === 'delivered'));
    system.clock.advance(MINUTE_MS);
    await eventually(() => expect(inGroup()).toHaveLength(Math.min(paged + 1, 3)));
  }
  system.seatalk.setDown(true);
  const lost = await system.open('critical');
  await eventually(() => expect(system.phone.messages.map(({ incidentId }) => incidentId)).toEqual([lost]));
  expect(inGroup()).toEqual([0, 1, 1]);
});

it("adds the ticket's link to the card, and tells a team's webhook of its sub-teams", async () => {
  system = await startNotifierSystem(({ seatalk, phone }) => ({
    seatalk: seatalk.config,
    webhooks: [{ name: 'phone', teams: ['shop'], ...phone.webhook }],
    teams: [shop, { name: 'cart', parent: 'shop' }],
  }));
  const [id] = [await system.open('warning', 'cart'), await system.open('warning', null)];
  await system.waitUntilDelivered();
  expect(system.phone.messages).toMatchObject([{ incidentId: id }]);

  const url = 'https://jira.example.com/browse/OPS-1';
  await system.store.transaction(async ({ db, now }) => {
    await db.insert(tickets).values({ id: 't', storm: false, wanted: 'open', actual: 'open', url, nextAttemptAt: now });
    await db.insert(ticketedIncidents).values({ incidentId: id, ticketId: 't', listed: true });
  });
  await eventually(() => expect(system.seatalk.cards().filter(({ text }) => text.includes(url))).toHaveLength(1));
});

it('falls back from SeaTalk to Slack, for pages only', async () => {
  system = await startNotifierSystem(({ seatalk, slack }) => ({
    seatalk: { ...seatalk.config, app_secret: 'wrong' },
    slack: { ...slack.config, fallback: true },
    users,
    teams: [shop],
  }));
  await system.open('warning');
  const id = await system.open('critical');
  await eventually(() => expect(system.slack.messages).toHaveLength(3));
  expect(system.slack.messages.every(({ text }) => text.includes(id))).toBe(true);
  expect((await system.deliveries(id))[1]!.error).toContain('app_secret is wrong');
  expect(system.seatalk.errors).toHaveLength(1);
});

it("posts text to a group's webhook, which is never consent", async () => {
  system = await startNotifierSystem(({ seatalk }) => ({
    seatalk_webhooks: [{ url: seatalk.webhookUrl }],
    teams: [shop],
  }));
  const id = await system.open('critical');
  await system.waitUntilDelivered();
  await system.propose(id);
  await system.waitUntilDelivered();
  expect(system.seatalk.messages).toMatchObject([
    { group: 'g-hook', mentions: ['oncall@example.com'] },
    { group: 'g-hook', buttons: [], text: expect.stringContaining('spec.replicas: 2 → 4') },
  ]);
  expect((await system.incident(id)).consentAt).toBeNull();
});

it('sends the card to whoever is on duty when there is no group', async () => {
  system = await startNotifierSystem(({ seatalk }) => ({
    seatalk: { ...seatalk.config, default_group: undefined },
    teams: [shop],
  }));
  const id = await system.open('warning');
  await system.propose(id);
  await system.waitUntilDelivered();
  const [card, note] = system.seatalk.directTo('oncall@example.com');
  expect([card!.buttons.length, note!.threadId]).toEqual([3, card!.id]);
});

it('sends one handover briefing at a change of shift, from two copies', async () => {
  const rota = { members: ['first@example.com', 'second@example.com'], start: new Date().toISOString(), shift: '1d' };
  const teams = [
    { name: 'shop', namespaces: ['shop'], rota },
    { name: 'pay', namespaces: ['pay'] },
  ];
  system = await startNotifierSystem(({ seatalk }) => ({ seatalk: seatalk.config, teams }));
  await system.addCopy();
  const [waiting, others] = [await system.open('warning'), await system.open('warning', 'pay')];
  await system.propose(waiting);
  const now = system.clock.now();
  const times = {
    createdAt: now,
    startsAt: now,
    endsAt: new Date(now.getTime() + DAY_MS + 2 * HOUR_MS),
    createdBy: 'admin',
  };
  const rows = ['shop', 'pay'].map((id) => ({ ...times, id, matchers: [`namespace="${id}"`], comment: 'Migration' }));
  await system.store.query((db) => db.insert(silences).values(rows));
  await eventually(async () => (await system.store.query((db) => db.$count(shifts))) === 1);
  system.clock.advance(DAY_MS);
  await eventually(() => system.seatalk.directTo('second@example.com').length > 0);
  await system.waitUntilDelivered();
  const direct = system.seatalk.messages.filter(({ user }) => user);
  expect(direct).toHaveLength(1);
  expect(direct[0]!.text).toMatch(
    /after first@.*Open incidents: 1.*approval: 1\n• INC-1 .*day: 1\n• namespace="shop"/s,
  );
  expect(direct[0]!.text).not.toContain(others);
});
