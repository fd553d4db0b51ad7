import { createEmailClient, GROUP_BOT_CLIENT_FACTORIES } from '@dod/channels';
import { SECOND_MS } from '@dod/runtime';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { eventually } from '../harness/index.ts';
import { type NotifierSystem, startNotifierSystem } from '../harness/notifier-system.ts';
import { startChatServer } from '../stand-ins/chat-server.ts';
import { GROUP_BOT_FORMATS, startGroupBots } from '../stand-ins/group-bots.ts';
import { startMailServer } from '../stand-ins/mail-server.ts';

const TITLE = '"<at id=all></at> <@all> [a](https://x.test)\r\nBcc: b@x.test';
const { signal } = new AbortController();
const posted: { url: URL; body: any; headers: any }[] = [];
let system: NotifierSystem;
let bots: Awaited<ReturnType<typeof startGroupBots>>;
let mail: Awaited<ReturnType<typeof startMailServer>>;
let own: Awaited<ReturnType<typeof startChatServer>>;

beforeAll(async () => {
  [bots, mail] = await Promise.all([startGroupBots(() => system.clock.now()), startMailServer()]);
  own = await startChatServer((url, body, { headers }) => {
    posted.push({ url, body, headers });
    return { body: { code: 0, errcode: 0 } };
  });
  const template = { url: own.url, headers: { 'X-Key': 'k' }, body: '{"id": "{{incidentId}}", "title": "{{title}}"}' };
  system = await startNotifierSystem(() => ({
    webhooks: [...bots.webhooks, { ...template, teams: ['shop'] }],
    email: [mail.config],
    teams: [{ name: 'shop', rota: { members: ['oncall@example.com'] } }],
  }));
});
afterAll(async () => {
  await system.stop();
  await Promise.all([bots.stop(), mail.stop(), own.stop()]);
});

it('pages through each, retries what was throttled inside a 200, and keeps alert text as text', async () => {
  bots.refuseNext({ lark: 11232, dingtalk: -1, wecom: 45009 });
  const id = await system.open('critical', 'shop', TITLE);
  await system.waitUntilDelivered(5 * SECOND_MS);
  expect(bots.errors.splice(0).sort()).toEqual(['dingtalk -1', 'lark 11232', 'wecom 45009']);
  for (const format of GROUP_BOT_FORMATS) {
    expect(bots.texts[format]).toEqual([expect.stringMatching(/^🚨 INC-1 .*\n👤 oncall.example.com\n/)]);
    expect(bots.texts[format][0]!.match(/\w+:\/\/.*/g)).toEqual([expect.stringMatching(/\/incidents\/INC-1$/)]);
  }
  expect([bots.texts.lark, bots.texts.dingtalk, bots.texts.wecom].join()).not.toMatch(/[<>[\]@]/);
  expect(mail.mails).toMatchObject([{ recipients: ['ops@example.com', 'oncall@example.com'] }]);
  expect(mail.mails[0]!.subject).toContain('[a](https://x.test) Bcc: b@x.test');
  expect(mail.mails[0]!.html).toBeUndefined();
  expect(posted).toMatchObject([{ body: { id, title: TITLE }, headers: { 'x-key': 'k' } }]);

  await system.propose(id);
  await system.waitUntilDelivered(5 * SECOND_MS);
  for (const format of GROUP_BOT_FORMATS) expect(bots.texts[format][1]).toContain('spec.replicas: 2 → 4');
  expect((await system.incident(id)).consentAt).toBeNull();
});

it('records a refusal inside a 200 as a failure', async () => {
  bots.refuseNext({ lark: 19024 });
  const id = await system.open('critical', null);
  await system.waitUntilDelivered(5 * SECOND_MS);
  expect((await system.deliveries(id)).filter(({ status }) => status !== 'delivered')).toMatchObject([
    { channel: 'lark-mention', status: 'failed', error: 'Lark answered code 19024: refused' },
  ]);
  expect(bots.errors.splice(0)).toEqual(['lark 19024']);
});

it('names every incident of a storm, within the limits', async () => {
  const ids = await system.openMany(150, 'critical', () => null, '<长>'.repeat(100));
  await system.waitUntilDelivered(20 * SECOND_MS);
  for (const format of GROUP_BOT_FORMATS)
    expect(bots.texts[format].join(' ').match(/INC-\d+/g)).toEqual(expect.arrayContaining(ids));
  expect(bots.errors).toEqual([]);
});

it('signs as Lark and DingTalk each define it', async () => {
  const settings = { url: own.url, secret: 'test-secret', publicUrl: '', clock: () => new Date(1_800_000_000_000) };
  await GROUP_BOT_CLIENT_FACTORIES.lark(settings).sendText({ group: '' }, { text: 'hi' }, signal);
  expect(posted.at(-1)!.body.sign).toBe('6sl7EThOruPMfgQjyzlOwULjAUpMjt7LI8zFW2aOXhM=');
  await GROUP_BOT_CLIENT_FACTORIES.dingtalk(settings).sendText({ group: '' }, { text: 'hi' }, signal);
  expect(posted.at(-1)!.url.search).toContain('sign=q6Fq77fDjeykXBXJ6%2FoAJJoivrmer0EmX5wd8%2FqlVfo%3D');
});

const sendMail = (settings: object, until = signal) =>
  createEmailClient({ ...mail.config, ...settings } as any).sendText({ group: '' }, { text: 'hi' }, until);

it('gives up on an unknown mailbox, and retries a busy server, a wrong password and missing TLS', async () => {
  await expect(sendMail({ to: ['gone@example.com'] })).rejects.toMatchObject({ kind: 'refused' });
  await expect(sendMail({ password: 'wrong' })).rejects.toMatchObject({ kind: 'away' });
  await expect(sendMail({ tls: 'starttls' })).rejects.toMatchObject({ kind: 'away' });
  mail.setBusy(true);
  await expect(sendMail({})).rejects.toMatchObject({ kind: 'away' });
  mail.setBusy(false);
});

it('does not trust an unknown certificate, and hangs up on a silent server when told to', async () => {
  const untrusted = await startMailServer({ disabledCommands: [] });
  await expect(sendMail({ ...untrusted.config, tls: 'starttls' }).finally(untrusted.stop)).rejects.toThrow(
    /certificate/,
  );
  const controller = new AbortController();
  let isConnected = false;
  const silent = await startMailServer({ onConnect: () => void (isConnected = true) });
  const sending = sendMail(silent.config, controller.signal).finally(silent.stop);
  await eventually(() => isConnected);
  controller.abort();
  await expect(sending).rejects.toMatchObject({ kind: 'away' });
});
