// Handling an incident by chat commands.
import { HOUR_MS } from '@dod/runtime';
import { cards } from '@dod/store';
import { afterEach, beforeEach, expect, it } from '@jest/globals';
import { isNotNull } from 'drizzle-orm';
import { type ChatSystem, seatalkUser, startChatSystem } from '../harness/chat-system.ts';
import { eventually } from '../harness/index.ts';

let chat: ChatSystem;
beforeEach(async () => void (chat = await startChatSystem()));
afterEach(() => chat.stop());

const MENTION = 'new_mentioned_message_received_from_group_chat';
const ledger = { alertname: 'LedgerLag', severity: 'warning', namespace: 'bank', service: 'ledger' };
const inThread = async (thread_id: string, name: string, text: string) =>
  chat.answerTo(`message:${await chat.postInGroup(name, text, { thread_id })}`);

it("handles an incident by commands in its card's thread", async () => {
  const planId = await chat.badRollout();
  await chat.fire(ledger);
  const card = await chat.card();
  const say = (text: string, name = 'oncall') => inThread(card, name, text);

  expect(await say('why?', 'banker')).toMatch(new RegExp(`^INC-1.*shop/cart.*approve ${planId}$`, 's'));
  expect(await say('谁在值班')).toBe('当前值班：\nshop：oncall@example.com（负责人：lead@example.com）');
  expect(await say('ack', 'banker')).toMatch(/takes an operator/);
  expect(await say("@Duty Bot don't silence this")).toMatch(/changed nothing/);
  expect(await say('approve')).toMatch(/Nothing is approved yet/);
  expect(await say('snooze 3d')).toMatch(/from 1m to 1d/);
  expect(await say('snooze 1h')).toMatch(/Snoozed INC-1 for 1h/);
  expect(await say('assign @The Dev')).toBe('Assigned INC-1 to dev@example.com.');
  await eventually(async () => chat.seatalk.directTo('dev@example.com').length > 0);
  expect(await say('我来处理', 'dev')).toMatch(/已认领 INC-1/);
  expect(await say('status')).toMatch(/Acknowledged by dev@example.com. Assigned to dev@example.com/);
  await say('escalate');
  expect(await say('escalate')).toMatch(/to the team lead/);
  await eventually(async () => chat.seatalk.directTo('lead@example.com').length > 0);

  expect(await say('silence 2h: password=hunter2hunter2')).toMatch(/for 2h/);
  const [silence] = (await chat.api('GET', '/api/v1/silences')).body.items;
  expect(silence).toMatchObject({ incidentId: 'INC-1', comment: expect.stringContaining('[redacted') });
  expect((Date.parse(silence.endsAt) - Date.parse(silence.startsAt)) / HOUR_MS).toBeCloseTo(2);
  expect(await say(`approve ${planId}`, 'admin')).toMatch(/Approved/);
  await chat.clearAlertsAfterFix();
  expect(await chat.sendDirectMessage('dev', 'what fixed cart last time?')).toMatch(
    /INC-1.*Fixed by: Roll Deployment shop\/cart back/s,
  );
  expect(await chat.audit('incident.assign')).toMatchObject([
    { actor: 'oncall@example.com', details: { assignee: 'dev@example.com' } },
  ]);
});

it('asks which incident is meant, and remembers the answer in a thread', async () => {
  expect(await chat.sendDirectMessage('dev', 'ack')).toMatch(/No incident is open/);
  await chat.badRollout();
  await chat.fire(ledger);
  expect(await chat.sendDirectMessage('dev', 'status')).toMatch(/^Open incidents: 2/);
  expect(await chat.sendDirectMessage('dev', 'status of ledger')).toMatch(/^INC-2/);
  expect(await chat.sendDirectMessage('dev', 'ack INC-9')).toMatch(/no incident INC-9/);
  expect(await chat.sendDirectMessage('dev', 'ack')).toMatch(/^Which incident.*INC-2.*INC-1/s);
  expect(await chat.sendDirectMessage('admin', 'INC-2')).toMatch(/Nobody has acknowledged/);
  expect(await chat.sendDirectMessage('dev', 'inc-2')).toMatch(/Acknowledged INC-2/);
  expect(await chat.sendDirectMessage('dev', 'INC-1')).toMatch(/Nobody has acknowledged/);

  const root = await chat.postInGroup('dev', '@Duty Bot why is cart failing?', {}, MENTION);
  expect(await chat.answerTo(`message:${root}`)).toMatch(/^INC-1/);
  expect(await inThread(root, 'dev', 'reject')).toMatch(/Rejected the plan of INC-1/);
  expect(await chat.sendDirectMessage('banker', 'resolve ledger: caught up')).toBe('Resolved INC-2.');
});

it('answers from the cluster and from its records, and says when it has nothing', async () => {
  chat.cluster.badRollout({ namespace: 'shop', name: 'cart' });
  expect(await chat.sendDirectMessage('banker', 'diagnose shop/cart')).toMatch(
    /^Diagnosis of shop\/cart:\nDeployment shop\/cart: .*confidence/,
  );
  expect(await chat.sendDirectMessage('dev', 'diagnose shop/thing/cart')).toMatch(
    /did not understand "shop\/thing\/cart"/,
  );
  expect(await chat.incidents()).toEqual([]);

  await chat.send([{ status: 'firing', labels: ledger, annotations: { runbook_url: 'https://wiki.example.com/lag' } }]);
  expect(await chat.sendDirectMessage('dev', 'is there a runbook for LedgerLag?')).toMatch(
    'LedgerLag: https://wiki.example.com/lag',
  );
  expect(await chat.sendDirectMessage('dev', 'how do I configure quokka?')).toMatch(/^Nothing in the knowledge base/);
  expect(await chat.sendDirectMessage('dev', 'INC-1 以前发生过吗')).toBe('历史事件（INC-1）：0 个');
});

it('ignores messages that are not addressed to it, and mentions nobody', async () => {
  await chat.fire(ledger);
  const thread_id = await chat.card();
  await chat.postInGroup('dev', 'should we silence this?', { thread_id });
  await chat.postInGroup('admin', '@The Dev ack', { thread_id });
  await chat.postInGroup('dev', 'ack', { thread_id, sender: { ...seatalkUser('dev'), sender_type: 2 } });
  await chat.postInGroup('dev', '@Duty Bot status', { thread_id, sender: { employee_code: '', email: '' } });
  await chat.waitUntilIdle();
  expect(await chat.answers()).toEqual([]);

  const message_id = await chat.postInGroup('dev', '@Duty Bot escalate', { thread_id });
  await chat.postInGroup('dev', '@Duty Bot escalate', { thread_id, message_id }, MENTION);
  await chat.waitUntilIdle();
  expect(await chat.audit('incident.escalate')).toHaveLength(1);

  await inThread(thread_id, 'dev', 'resolve: <mention-tag target="seatalk://user/id=0"/>');
  await inThread(thread_id, 'dev', 'status');
  await eventually(async () => chat.seatalk.messages.some(({ text }) => /Latest.*mention-tag/.test(text)));
  expect(chat.seatalk.messages.filter(({ text }) => text.includes('<mention-tag target="seatalk://user/'))).toEqual([]);
});

it('offers assign, snooze and escalate through the API too', async () => {
  await chat.fire(ledger);
  const tries = [
    await chat.actOnIncident('assign', { assignee: 'nobody' }),
    await chat.actOnIncident('snooze', { duration: 'soon' }),
    await chat.actOnIncident('escalate', {}, await chat.token('reader', 'viewer')),
    await chat.actOnIncident('escalate'),
    await chat.actOnIncident('assign', { assignee: 'Dev@example.com' }),
    await chat.actOnIncident('snooze'),
  ];
  expect(tries.map(({ status }) => status)).toEqual([400, 400, 403, 200, 200, 200]);
  expect(await chat.getIncident()).toMatchObject({
    state: 'EVENT_CREATED',
    assignee: 'dev@example.com',
    snoozedUntil: expect.any(String),
  });
});

it("puts a person's cause first on the card, and in answers", async () => {
  await chat.badRollout();
  const card = await chat.card();
  const readCard = () => chat.seatalk.cards().find(({ id }) => id === card)!.text;
  await chat.actOnIncident('feedback', { verdict: 'incorrect', actualRootCause: 'A firewall rule' });
  const stated = 'Cause, stated by admin: A firewall rule';
  await eventually(() => expect(readCard()).toContain(stated));
  expect(readCard()).toContain('The diagnosis, which was marked incorrect, said');
  expect(readCard()).not.toContain('Cause (confidence');
  for (const question of ['why?', 'status']) expect(await inThread(card, 'oncall', question)).toContain(stated);

  await chat.actOnIncident('feedback', { verdict: 'helpful' });
  await eventually(() => expect(readCard()).toContain('Cause (confidence'));
});

it("shows a correction on a closed incident's card", async () => {
  await chat.badRollout();
  const card = await chat.card();
  await chat.actOnIncident('resolve');
  await chat.actOnIncident('close');
  const readKeptCards = () => chat.store.query((db) => db.select().from(cards).where(isNotNull(cards.version)));
  await eventually(async () => expect(await readKeptCards()).toEqual([]));
  await chat.actOnIncident('feedback', { verdict: 'incorrect', actualRootCause: 'A firewall rule' });
  await eventually(() => expect(chat.seatalk.cards().find(({ id }) => id === card)!.text).toContain('A firewall rule'));
  await eventually(async () => expect(await readKeptCards()).toEqual([]));
});

it('snoozes and assigns once when the command is sent twice', async () => {
  await chat.fire(ledger);
  const card = await chat.card();
  for (const [act, rest] of Object.entries({ snooze: '1h', assign: 'dev@example.com' })) {
    await inThread(card, 'admin', `${act} ${rest}`);
    await inThread(card, 'admin', `${act} ${rest}`);
    expect(await chat.audit(`incident.${act}`)).toHaveLength(1);
  }
});
