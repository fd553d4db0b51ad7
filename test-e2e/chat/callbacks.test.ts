// Callbacks from a chat: their signatures, duplicate events, and button clicks.
import { SERVICE_NAMES } from '@dod/cli';
import { approvePlanRequest } from '@dod/events';
import { HOUR_MS, MINUTE_MS } from '@dod/runtime';
import { chatExchanges } from '@dod/store';
import { afterEach, describe, expect, it } from '@jest/globals';
import { type ChatSystem, seatalkUser, startChatSystem } from '../harness/chat-system.ts';
import { eventually } from '../harness/index.ts';
import { postCallback } from '../stand-ins/chat-server.ts';

let chat: ChatSystem;
afterEach(() => chat.stop());

const CLICK = 'interactive_message_click';
const clickOn = (message_id: string, value: string) => ({
  ...seatalkUser('admin'),
  message_id,
  value,
  group_id: 'g-ops',
});

describe('SeaTalk', () => {
  it('answers the verification challenge, and refuses callbacks that it cannot verify', async () => {
    chat = await startChatSystem();
    const { seatalk, callbackUrl: url } = chat;
    const send = (body: string, signature = seatalk.sign(body)) => postCallback(url, { signature }, body);
    const challenge = '{ "event_type": "event_verification",\n "event": {"seatalk_challenge": "挑战"} }';
    expect(await send(challenge)).toEqual({ status: 200, body: { seatalk_challenge: '挑战' } });

    const event = clickOn('message-1', 'ack:INC-1');
    const old = Math.floor((chat.clock.now().getTime() - 6 * MINUTE_MS) / 1000);
    const answers = [
      await send(`${challenge} `, seatalk.sign(challenge)),
      await send(challenge, ''),
      await seatalk.callback(url, CLICK, event, { timestamp: old }),
      await seatalk.callback(url, CLICK, event, { app_id: 'other' }),
      await send('{'),
      await send('null'),
      await seatalk.callback(url, CLICK, { ...event, message_id: '\0' }),
      await send(' '.repeat(300_000)),
      await chat.api('POST', '/webhook/slack', {}),
      await seatalk.callback(url, 'bot_added_to_group_chat', {}),
    ];
    expect(answers.map(({ status }) => status)).toEqual([401, 401, 401, 401, 400, 400, 400, 413, 404, 200]);
    await chat.waitUntilIdle();
    expect(await chat.answers()).toEqual([]);
  });

  it('authorises a click as the person who clicked, and runs the plan once', async () => {
    chat = await startChatSystem();
    const approve = `approve:INC-1:${await chat.badRollout()}`;
    const card = await chat.card();
    expect(await chat.click('banker', card, approve)).toMatch(/^banker@example.com: Not done.*viewer/);
    expect(await chat.click('dev', card, approve)).toMatch(/takes an admin, or whoever is on duty/);
    expect(await chat.click('admin', card, 'approve:INC-1:plan-0')).toMatch(/not the present plan/);
    expect(await chat.click('admin', card, 'reject:INC-1')).toMatch(/not from a card/);
    expect(await chat.click('admin', card, 'ack:INC-2')).toMatch(/not from a card/);
    await chat.seatalk.callback(chat.callbackUrl, CLICK, { ...clickOn(card, approve), employee_code: '' });
    await chat.waitUntilIdle();
    expect((await chat.answers()).slice(5)).toMatchObject([
      { text: expect.stringContaining('outside the organisation') },
    ]);
    expect(chat.cluster.writes).toEqual([]);

    expect(await chat.click('oncall', card, approve)).toMatch(/Approved/);
    await chat.clearAlertsAfterFix();
    await chat.waitForIncident({ state: 'RESOLVED', plan: { approval: { approver: 'oncall@example.com' } } });
    expect(await chat.click('admin', card, approve)).toMatch(/already approved/);
    await eventually(async () =>
      chat.seatalk.messages.some(({ threadId, text }) => threadId === card && text.includes('already approved')),
    );
  });

  it('tells a group its id when the bot is added', async () => {
    chat = await startChatSystem();
    await chat.seatalk.callback(chat.callbackUrl, 'bot_added_to_group_chat', { group: { group_id: 'g-new' } });
    await eventually(() =>
      expect(chat.seatalk.messages).toMatchObject([{ group: 'g-new', text: expect.stringContaining('id is g-new') }]),
    );
  });

  it('takes no command that was given to another bot', async () => {
    chat = await startChatSystem();
    await chat.badRollout();
    const thread_id = await chat.card();
    const toOther = { plain_text: '@Other ack', mentioned_list: [{ username: 'Other', seatalk_id: '7002' }] };
    const early = await chat.postInGroup('dev', '', { thread_id, text: toOther });
    chat.clock.advance(MINUTE_MS);
    expect(await chat.answerTo(`message:${early}`)).toMatch(/changed nothing/);

    const mention = await chat.postInGroup(
      'dev',
      '@Duty Bot status',
      {},
      'new_mentioned_message_received_from_group_chat',
    );
    await chat.answerTo(`message:${mention}`);
    await chat.postInGroup('dev', '', { thread_id, text: toOther });
    await chat.waitUntilIdle();
    expect([(await chat.answers()).length, (await chat.getIncident()).ackedBy]).toEqual([2, null]);
    const ours = await chat.postInGroup('dev', '@Duty Bot ack', { thread_id });
    expect(await chat.answerTo(`message:${ours}`)).toMatch(/Acknowledged/);
  });

  it('acts once on an event that two copies get, and says so of a second click', async () => {
    chat = await startChatSystem();
    const copy = await chat.addCopy(['ingest', 'conversation']);
    await chat.badRollout();
    const card = await chat.card();
    const urls = [chat.callbackUrl, `${copy.url}/webhook/seatalk`];
    await Promise.all(
      [...urls, ...urls].map((url) =>
        chat.seatalk.callback(url, CLICK, clickOn(card, 'ack:INC-1'), { event_id: 'one' }),
      ),
    );
    await chat.waitUntilIdle();
    expect([(await chat.answers()).length, (await chat.audit('incident.ack')).length]).toEqual([1, 1]);
    expect(await chat.click('dev', card, 'ack:INC-1')).toMatch(/admin@example.com has already acknowledged/);

    expect(await chat.click('dev', card, 'incorrect:INC-1')).toMatch(/recorded/);
    expect(await chat.click('dev', card, 'incorrect:INC-1')).toMatch(/already/);
    expect(await chat.click('banker', card, 'helpful:INC-1')).toMatch(/takes an operator/);
    expect(await chat.getIncident()).toMatchObject({
      ackedBy: 'admin@example.com',
      feedback: [{ author: 'dev@example.com', verdict: 'incorrect' }],
    });
  });

  it('approves nothing that waited through an outage, and repeats nothing that was cut short', async () => {
    chat = await startChatSystem();
    const planId = await chat.badRollout();
    const card = await chat.card();
    await chat.startServices(SERVICE_NAMES.filter((name) => name !== 'conversation'));
    const taken = { key: 'seatalk:event:cut', place: '', sender: '', startedAt: chat.clock.now() };
    await chat.store.query((db) => db.insert(chatExchanges).values(taken));
    for (const event_id of ['late', 'cut'])
      await chat.seatalk.callback(chat.callbackUrl, CLICK, clickOn(card, `approve:INC-1:${planId}`), { event_id });
    const notAfter = chat.clock.now().getTime();
    chat.clock.advance(2 * HOUR_MS);
    await chat.startServices();

    expect(await chat.answerTo('event:late')).toMatch(/reached me 2h late/);
    expect(await chat.answerTo('event:cut')).toMatch(/interrupted/);
    const by = { name: 'admin@example.com', role: 'admin' as const };
    await expect(chat.bus.ask(approvePlanRequest, { incidentId: 'INC-1', planId, by, notAfter })).rejects.toThrow(
      'too long',
    );
    expect((await chat.getIncident()).plan.status).toBe('proposed');
  });
});

describe('Slack', () => {
  it('verifies signatures, identifies people by email, and takes commands and approvals', async () => {
    chat = await startChatSystem('slack');
    const { slack, callbackUrl: url } = chat;
    const challenge = JSON.stringify({ type: 'url_verification', challenge: 'abc', token: 'old' });
    expect(await slack.callback(url, challenge)).toEqual({ status: 200, body: { challenge: 'abc' } });
    expect((await slack.callback(url, challenge, 1)).status).toBe(401);
    expect((await postCallback(url, {}, challenge)).status).toBe(401);

    const planId = await chat.badRollout();
    await eventually(async () => slack.cards().length > 0);
    const { ts: card, channel } = slack.cards()[0]!;
    let sent = 0;
    async function say(fields: object, types = ['message']) {
      const ts = `${Math.floor(chat.clock.now().getTime() / 1000)}.${++sent}`;
      for (const type of types) {
        const event = { type, user: 'UONCALL', channel, ts, thread_ts: card, ...fields };
        const body = { type: 'event_callback', team_id: 'T1', authorizations: [{ user_id: 'UBOT' }], event };
        expect((await slack.callback(url, JSON.stringify(body))).status).toBe(200);
      }
      await chat.waitUntilIdle();
    }
    for (const from of [
      { user: 'UGUEST' },
      { user_team: 'T2' },
      { bot_id: 'B1' },
      { user: 'UBOT' },
      { subtype: 'message_changed' },
    ])
      await say({ text: 'resolve', ...from });
    await say({ text: '<@UBOT> assign <@UDEV>' }, ['message', 'app_mention']);
    expect(await chat.answers()).toMatchObject([{ text: 'Assigned INC-1 to dev@example.com.', threadId: card }]);
    await say({ text: 'assign <mailto:lead@example.com|lead@example.com>' });
    expect((await chat.getIncident()).assignee).toBe('lead@example.com');

    const actions = [{ value: `approve:INC-1:${planId}` }];
    const click = {
      type: 'block_actions',
      user: { id: 'UADMIN' },
      channel: { id: channel },
      message: { ts: card },
      actions,
    };
    await slack.callback(url, new URLSearchParams({ payload: JSON.stringify(click) }).toString());
    await chat.clearAlertsAfterFix();
    await chat.waitForIncident({ state: 'RESOLVED', plan: { approval: { approver: 'admin@example.com' } } });

    slack.setDown(true);
    await say({ text: 'status' });
    expect((await chat.answers()).at(-1)?.text).toMatch(/cannot tell who you are/);
  });
});
