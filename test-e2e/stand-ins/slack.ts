import { createHmac } from 'node:crypto';
import { type JsonResponse, postCallback, startChatServer } from './chat-server.ts';

export type Slack = Awaited<ReturnType<typeof startSlack>>;

/** A message that was sent. For a card that was edited, this is its latest content. */
export interface SlackMessage extends ReturnType<typeof contentOf> {
  ts: string;
  channel: string;
  threadTs?: string;
  updates: number;
}

const BURST = 5;

function contentOf({ text, blocks }: { text: string; blocks?: any[] }) {
  const raw = [text, ...(blocks ?? []).flatMap((block) => block.text?.text ?? [])].join('\n');
  const marked = [text, ...(blocks ?? []).flatMap((block) => (block.text?.type === 'mrkdwn' ? block.text.text : []))];
  return {
    blocks,
    text: raw,
    mentions: [...marked.join('\n').matchAll(/<[@!]([^>]*)>/g)].map(([, who]) => who),
    /** The values of the buttons. */
    buttons: (blocks ?? []).flatMap((block) => block.elements ?? []).flatMap((one) => one.value ?? []) as string[],
  };
}

function isValidBlock({ type, text, elements }: any) {
  if (type !== 'actions') return text.text !== '' && text.text.length <= (type === 'header' ? 150 : 3000);
  return (
    elements.length >= 1 &&
    elements.length <= 25 &&
    new Set(elements.map((one: any) => one.action_id)).size === elements.length &&
    elements.every((one: any) => one.text.text.length <= 75 && (one.value ?? '').length <= 2000)
  );
}

/** Slack's Web API, with Socket Mode if it is given a socket. Channels start with C and people with U; the direct chat of U1 is D1. */
export async function startSlack(socket?: { issueUrl(): string }) {
  const credentials = { bot_token: 'test-bot-token', signing_secret: 'test-slack-signing-secret' };
  const messages: SlackMessage[] = [];
  const errors: string[] = [];
  const busyUntil = new Map<string, number>();
  const archived = new Set<string>();
  let clock = () => new Date();

  function fail(error: string): JsonResponse {
    errors.push(error);
    return { body: { ok: false, error } };
  }

  /** One message a second in each channel, with short bursts. */
  function post({ channel: given, thread_ts: threadTs, ...content }: any): JsonResponse {
    if (!/^[CDU]/.test(given)) return fail('channel_not_found');
    if (archived.has(given)) return fail('is_archived');
    const channel = given.replace(/^U/, 'D');
    const now = clock().getTime();
    const until = Math.max(busyUntil.get(channel) ?? 0, now) + 1000;
    if (until > now + BURST * 1000) return { ...fail('ratelimited'), status: 429, headers: { 'retry-after': '1' } };
    busyUntil.set(channel, until);
    const ts = `1800000000.${String(messages.length + 1).padStart(5, '0')}0`;
    messages.push({ ts, channel, threadTs, updates: 0, ...contentOf(content) });
    return { body: { ok: true, channel, ts } };
  }

  function update({ channel, ts, ...content }: any): JsonResponse {
    const card = messages.find((one) => one.channel === channel && one.ts === ts);
    if (!card) return fail('message_not_found');
    if (archived.has(channel)) return fail('is_inactive');
    Object.assign(card, contentOf(content), { updates: card.updates + 1 });
    return { body: { ok: true, channel, ts } };
  }

  const server = await startChatServer(({ pathname, searchParams }, body, { headers }) => {
    if (pathname === '/apps.connections.open') {
      const isValid = socket && headers.authorization === 'Bearer xapp-test';
      return isValid ? { body: { ok: true, url: socket.issueUrl() } } : fail('invalid_auth');
    }
    if (headers.authorization !== `Bearer ${credentials.bot_token}`) return fail('invalid_auth');
    if (pathname === '/auth.test') return { body: { ok: true, team: 'Example' } };
    if (pathname === '/users.info') {
      // UADMIN is admin@example.com, and UGUEST is a guest.
      const name = searchParams.get('user')?.slice(1).toLowerCase();
      // UPARTNER belongs to another organisation.
      const enterprise_user = { enterprise_id: name === 'partner' ? 'E-OTHER' : 'E-OURS' };
      const user = { is_restricted: name === 'guest', enterprise_user, profile: { email: `${name}@example.com` } };
      return { body: { ok: true, user } };
    }
    if (!body.text) return fail('no_text');
    if (body.blocks && (body.blocks.length > 50 || !body.blocks.every(isValidBlock))) return fail('invalid_blocks');
    if (pathname === '/chat.postMessage') return post(body);
    return pathname === '/chat.update' ? update(body) : fail('unknown_method');
  });

  return {
    ...server,
    /** The `slack` key of the configuration. */
    config: { ...credentials, default_channel: 'C-OPS', base_url: server.url },
    messages,
    errors,
    cards: () => messages.filter(({ blocks }) => blocks),
    archive: (channel: string) => void archived.add(channel),
    useClock: (next: () => Date) => void (clock = next),
    /** Posts a signed body: JSON for an event, or a form for a click. */
    callback(url: string, body: string, timestamp = Math.floor(clock().getTime() / 1000)) {
      const digest = createHmac('sha256', credentials.signing_secret).update(`v0:${timestamp}:${body}`).digest('hex');
      const headers = {
        'content-type': body.startsWith('{') ? 'application/json' : 'application/x-www-form-urlencoded',
        'x-slack-request-timestamp': String(timestamp),
        'x-slack-signature': `v0=${digest}`,
      };
      return postCallback(url, headers, body);
    },
  };
}
