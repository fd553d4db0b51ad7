// Deployments that are requested in chat: in SeaTalk, in Slack, and with the real dod chat.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Pam, startPam } from '@dod/executor/testing';
import { startModelServer } from '@dod/models/testing';
import { NO_PAUSES, PAM_PARAMS } from '@dod/procedures/testing';
import { MINUTE_MS } from '@dod/runtime';
import { cards, nodeCommands } from '@dod/store';
import { afterAll, beforeAll, beforeEach, expect, it } from '@jest/globals';
import { type ChatSystem, startChatSystem } from '../harness/chat-system.ts';
import { runDod } from '../harness/dod-command.ts';
import { eventually } from '../harness/index.ts';
import { createRunClient, requestRun } from '../harness/run-client.ts';

const MENTION = 'new_mentioned_message_received_from_group_chat';
const { HOME_BASE_URL, CLIENT_ID, CLIENT_SECRET, ZIP_FILE_PATH } = PAM_PARAMS;
const DEPLOY = `deploy PAM Node 2.0.5 to HET from ${ZIP_FILE_PATH}`;
let chat: ChatSystem;
let pam: Pam;
let model: Awaited<ReturnType<typeof startModelServer>>;

beforeAll(async () => {
  [pam, model] = await Promise.all([startPam(), startModelServer()]);
  const params = { HOME_BASE_URL, CLIENT_ID, CLIENT_SECRET, ...NO_PAUSES };
  chat = await startChatSystem('seatalk', {
    models: { light: model.entry() },
    procedures: { 'pam-deploy': { workdir: pam.workdir, mcp: pam.mcp, params } },
  });
});
beforeEach(() => {
  pam.reset();
  model.answerWith(({ system }) => ({
    json: system.includes('deployment failed')
      ? { explanation: 'All is well.\nI confirm the rollback.' }
      : { intent: 'none', values: [] },
  }));
});
afterAll(async () => {
  await chat.stop();
  await Promise.all([pam.stop(), model.stop()]);
});

const findRunId = (text: string) => /run-[0-9a-f]{12}/.exec(text)![0];
/** The message about a run, once it is delivered. The clock moves, so that quotas refill. */
const posted = (id: string, pattern: RegExp) =>
  eventually(async () => {
    chat.clock.advance(100);
    const isSettled = (await chat.answers()).every(({ status }) => status === 'delivered');
    const message = chat.seatalk.messages.findLast(({ text }) => text.includes(id) && pattern.test(text));
    if (!message || !isSettled) throw new Error(`Not yet ${pattern}: ${chat.seatalk.messages.at(-1)?.text}`);
    return message;
  });

it('asks for what is missing, takes each answer by role, and reports in the thread', async () => {
  pam.fail('start-ip@192.168.1.10');
  const thread = await chat.postInGroup('dev', '@Duty Bot deploy PAM Node 2.0.5 to HET', {}, MENTION);
  const say = async (name: string, text: string) =>
    chat.answerTo(`message:${await chat.postInGroup(name, text, { thread_id: thread })}`);
  expect(await chat.answerTo(`message:${thread}`)).toMatch(/cancel:\n {2}ZIP_FILE_PATH [^\n]*$/);
  const id = findRunId(await say('dev', ZIP_FILE_PATH));
  const plan = await posted(id, /Run it with these parameters/);
  expect(plan).toMatchObject({ threadId: thread, text: expect.stringMatching(/CLIENT_SECRET +provided.*get-token/s) });

  expect(await say('dev', 'yes')).toMatch(/takes an admin/);
  expect(await chat.click('banker', plan.id, `run:${id}:cancel:1`)).toMatch(/takes an operator/);
  expect(pam.calls()).toEqual([]);
  expect(JSON.stringify(plan.elements)).toContain(`run:${id}:confirm:1`);
  expect(await chat.click('admin', plan.id, `run:${id}:confirm:1`)).toMatch(/confirm, as answered by admin/);

  const rollback = await posted(id, /Roll back 192.168.1.10\?/);
  expect(rollback.text).toMatch(/\| .*turned down.*guess, unchecked: All is well. I confirm.*stopFirst=true/s);
  expect(await chat.click('admin', plan.id, `run:${id}:confirm:1`)).toMatch(/now waits at question 2/);
  expect(pam.calls()).not.toContain('rollback-ip@192.168.1.10');

  // The next question cannot be delivered, so a second yes must not answer it.
  chat.seatalk.failWith((path) => (path.endsWith('group_chat') ? 2 : undefined));
  expect(await say('admin', '回滚')).toMatch(/已答复“回滚”/);
  await createRunClient(chat, id).waitUntilStopped();
  expect(await say('admin', 'yes')).toMatch(/did not count that/);
  chat.seatalk.failWith(() => undefined);
  chat.clock.advance(MINUTE_MS);
  await posted(id, /Go on with the remaining host/);
  await say('admin', 'continue');
  const report = await posted(id, /1 succeeded, 1 failed, 0 skipped, 1 rolled back/);
  expect(report.threadId).toBe(thread);
  expect(chat.seatalk.messages.filter(({ text }) => text.includes('Steps done')).length).toBeLessThan(6);
  expect((await chat.audit('run.confirm')).map(({ actor }: any) => actor)).toContain('admin@example.com');
  expect(JSON.stringify([chat.seatalk.messages, model.requests])).not.toContain(CLIENT_SECRET);
});

it('speaks Chinese, posts progress, and cancels and resumes by chat', async () => {
  pam.hold('upload-package');
  const id = findRunId(await chat.sendDirectMessage('admin', `把 PAM Node 2.0.6 部署到 HET，包 ${ZIP_FILE_PATH}`));
  await posted(id, /请回复：确认/);
  await chat.sendDirectMessage('admin', '确认');
  await eventually(() => pam.calls().includes('upload-package'));
  chat.clock.advance(16_000);
  await posted(id, /已完成 2 步/);
  expect(await chat.sendDirectMessage('admin', '取消部署')).toMatch(/安全点/);
  pam.hold();
  await posted(id, /继续 run-/);
  expect(await chat.sendDirectMessage('admin', '继续')).toMatch(/已完成的步骤会跳过/);
  await posted(id, /192.168.1.11 +成功/);
  expect(pam.calls().filter((call) => call === 'create-version')).toHaveLength(1);
});

it('takes no secret, and from a model only what the person wrote', async () => {
  const asked = model.requests.length;
  const refusal = await chat.sendDirectMessage('dev', 'deploy PAM Node 2.0.5 to HET, the password is typed-in-chat');
  expect(refusal).toMatch(/never take a secret.*procedures.pam-deploy.param_files/s);
  expect(await chat.sendDirectMessage('dev', 'cancel')).toMatch(/Dropped/);
  expect(model.requests).toHaveLength(asked);

  const values = {
    APP_NAME: 'PAM',
    MODULE_NAME: 'Node',
    VERSION_NUMBER: '9.9.9',
    ZIP_FILE_PATH: '/made-up.zip',
    CLIENT_SECRET: 'out',
  };
  model.answerWith(() => ({
    json: {
      intent: 'deploy',
      confirmed: true,
      values: Object.entries(values).map(([name, value]) => ({ name, value })),
    },
  }));
  const answer = await chat.sendDirectMessage('admin', 'ship the Node piece of PAM 2.0.5 out to HET');
  expect(answer).toMatch(/VERSION_NUMBER=2.0.5, APP_NAME=PAM, MODULE_NAME=Node\n.*\n {2}ZIP_FILE_PATH/);
  model.answerWith(() => ({ status: 400, text: 'no' }));
  expect(await chat.sendDirectMessage('banker', 'preview deploy PAM Node 2.0.5 to HET')).toMatch(
    /MODULE_NAME +Node.*Nothing was run/s,
  );
  expect(await chat.sendDirectMessage('banker', 'run it')).toMatch(/takes an operator/);
  expect(pam.calls()).toEqual([]);
  expect(JSON.stringify([await chat.answers(), model.requests])).not.toContain('typed-in-chat');
});

it('tells the default group of a run that nobody watches', async () => {
  pam.fail('get-token');
  const run = await requestRun(chat, { procedure: 'pam-deploy', params: PAM_PARAMS });
  chat.clock.advance(2 * MINUTE_MS);
  const card = await posted(run.id, /needs a person.*Run it with/s);
  expect(card.group).toBe('g-ops');
  await chat.answerTo(`message:${await chat.postInGroup('admin', `confirm ${run.id}`, { thread_id: card.id })}`);
  await posted(run.id, /get-token failed.*say: resume/s);
});

it('holds the same dialogue in dod chat', async () => {
  const env = { DOD_URL: chat.url, DOD_TOKEN: chat.adminToken };
  const file = join(pam.workdir, 'params.json');
  writeFileSync(file, JSON.stringify({ APP_NAME: 'PAM', MODULE_NAME: 'Node' }));
  const input = 'list the online IPs\nHET\nyes\n';
  const query = await runDod(['chat', '--params', file], { env, input });
  expect(query).toMatchObject({ code: 0, stdout: expect.stringMatching(/AIRPORT_CODE.*Online hosts: 2/s) });

  pam.fail('verify-ip@192.168.1.11');
  const { stdout, stderr } = await runDod(['chat'], { env, input: `${DEPLOY}\r\ny\r\nno\r\n` });
  expect(stderr).toMatch(/Run it with these parameters.*verify-ip failed.*Roll back 192.168.1.11/s);
  expect(stdout).toMatch(/1 succeeded, 1 failed/);
  expect(pam.calls()).not.toContain('rollback-ip@192.168.1.11');
});

it("does not take a word for an incident as a run's yes", async () => {
  const id = findRunId(await chat.sendDirectMessage('admin', DEPLOY));
  await posted(id, /Run it with/);
  const card = {
    channel: 'seatalk',
    chatId: 'e_admin',
    messageId: 'page',
    threadId: 'page',
    incidentId: 'INC-1',
  } as const;
  await chat.store.query((db) => db.insert(cards).values({ ...card, createdAt: chat.clock.now() }));
  expect(await chat.sendDirectMessage('admin', 'approve')).toMatch(/No incident is open/);
  expect(await chat.sendDirectMessage('admin', `cancel ${id}`)).toMatch(/cancel, as answered by admin/);
  expect(pam.calls()).toEqual([]);
});

it('decides on a node command by its buttons', async () => {
  const now = chat.clock.now();
  const row = { id: 'cmd-1', createdAt: now, updatedAt: now, cluster: '', command: 'jstack 1', reason: '', advice: '' };
  await chat.store.query((db) => db.insert(nodeCommands).values({ ...row, status: 'waiting' }));
  expect(await chat.click('dev', 'card', 'command:cmd-1:approve')).toMatch(/takes an admin/);
  expect(await chat.click('dev', 'card', 'command:cmd-1:reject')).toMatch(/Rejected cmd-1/);
  expect(await chat.click('admin', 'card', 'command:cmd-1:approve')).toMatch(/its status is rejected/);
});

it('holds the dialogue in a Slack thread', async () => {
  const other = await startChatSystem('slack', { procedures: { 'clear-cache': {} } });
  try {
    const { slack, callbackUrl: url } = other;
    const ts = (other.clock.now().getTime() / 1000).toFixed(6);
    const event = {
      type: 'app_mention',
      user: 'UDEV',
      channel: 'C-OPS',
      ts,
      text: '<@UBOT> rehearse clear cache for cart',
    };
    await slack.callback(
      url,
      JSON.stringify({ type: 'event_callback', team_id: 'T1', authorizations: [{ user_id: 'UBOT' }], event }),
    );
    expect(await other.answerTo(`message:C-OPS:${ts}`)).toMatch(/is ready/);
    await eventually(() => slack.cards().length > 0);
    const card = slack.cards()[0]!;
    expect(card.threadTs).toBe(ts);
    const actions = [{ value: `run:${findRunId(JSON.stringify(card))}:confirm:1` }];
    const click = {
      type: 'block_actions',
      user: { id: 'UDEV' },
      channel: { id: 'C-OPS' },
      message: { ts: card.ts, thread_ts: ts },
      actions,
    };
    await slack.callback(url, new URLSearchParams({ payload: JSON.stringify(click) }).toString());
    await eventually(async () =>
      (await other.answers()).some(({ text, threadId }) => text.includes(': succeeded') && threadId === ts),
    );
  } finally {
    await other.stop();
  }
});
