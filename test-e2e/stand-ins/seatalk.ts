import { createHash, randomUUID } from 'node:crypto';
import { createRateLimiter, postCallback, startChatServer } from './chat-server.ts';
import { readMessageContent, validateMessage } from './seatalk-messages.ts';

export type Seatalk = Awaited<ReturnType<typeof startSeatalk>>;

/** A message that was sent. For a card that was edited, this is its latest content. */
export interface SeatalkMessage extends ReturnType<typeof readMessageContent> {
  id: string;
  at: number;
  group?: string;
  /** An employee code. */
  user?: string;
  threadId?: string;
  updates: number;
}

const WEEK = 7 * 86_400_000;
const PER_MINUTE = { single_chat: 300, group_chat: 100, update: 100 };

/** Everyone at example.com is an employee, and admin@example.com has the code e_admin. */
export const employeeCode = (email: string) => `e_${email.split('@')[0]}`;

/** SeaTalk's bot API, with its limits and error codes. The bot is in every group whose id starts with `g-`. */
export async function startSeatalk() {
  const credentials = { app_id: 'test-app', app_secret: 'test-app-secret', signing_secret: 'test-signing-secret' };
  const messages: SeatalkMessage[] = [];
  /** Every call that was answered with a code other than 0. */
  const errors: { path: string; code: number }[] = [];
  const tokens = new Map<string, number>();
  let clock = () => new Date();
  let failure: (path: string, body: any) => number | undefined = () => undefined;
  const now = () => clock().getTime();
  const allows = createRateLimiter(now);

  function issueToken({ app_id, app_secret }: any) {
    if (!allows('token', [[600, 3_600_000]])) return { code: 101 };
    if (app_id !== credentials.app_id || app_secret !== credentials.app_secret) return { code: 1000 };
    const token = randomUUID();
    tokens.set(token, now() + 7_200_000);
    return { code: 0, app_access_token: token, expire: Math.floor(now() / 1000) + 7200 };
  }

  function employeesOf(email: string) {
    if (!email.endsWith('@example.com')) return [{ code: 3000, email, employee_code: null, employee_status: 0 }];
    return [
      { code: 0, email, employee_code: 'terminated', employee_status: 4 },
      { code: 0, email, employee_code: employeeCode(email), employee_status: 2 },
    ];
  }

  function send({ group_id: group, employee_code: user, message }: any) {
    if (group !== undefined && !group.startsWith('g-')) return { code: 7001 };
    if (group === undefined && !user?.startsWith('e_')) return { code: 3001 };
    const code = validateMessage(message);
    if (code !== 0) return { code };
    const threadId = message.thread_id;
    if (messages.some(({ id, at }) => id === threadId && at < now() - WEEK)) return { code: 4010 };
    const id = `message-${messages.length + 1}`;
    messages.push({ id, at: now(), group, user, threadId, updates: 0, ...readMessageContent(message) });
    return user && message.tag === 'text' ? { code } : { code, message_id: id };
  }

  function update({ message_id, message }: any) {
    const card = messages.find(({ id }) => id === message_id);
    if (!card) return { code: 4009 };
    if (!card.elements || card.at < now() - WEEK) return { code: 4012 };
    const code = validateMessage({ ...message, tag: 'interactive_message' });
    if (code === 0) Object.assign(card, readMessageContent(message), { updates: card.updates + 1 });
    return { code };
  }

  function call(path: string, body: any, token: string): { code: number; [field: string]: unknown } {
    const code = failure(path, body);
    if (code) return { code };
    if (path === '/auth/app_access_token') return issueToken(body);
    if (path === '/webhook/group/hook')
      return allows(path, [[60, 60_000]]) ? send({ group_id: 'g-hook', message: body }) : { code: 8 };
    if (path.startsWith('/webhook/')) return { code: 1 };
    if ((tokens.get(token) ?? 0) <= now()) return { code: 100 };
    if (path === '/contacts/v2/get_employee_code_with_email')
      return { code: 0, employees: body.emails.flatMap(employeesOf) };
    const name = path.replace('/messaging/v2/', '') as keyof typeof PER_MINUTE;
    if (!PER_MINUTE[name]) return { code: 5 };
    const isAllowed = allows(name, [
      [PER_MINUTE[name], 60_000],
      [20, 1000],
    ]);
    if (!isAllowed) return { code: 101 };
    return name === 'update' ? update(body) : send(body);
  }

  const server = await startChatServer(({ pathname: path }, given, { headers }) => {
    const body = call(path, given, headers.authorization?.replace('Bearer ', '') ?? '');
    if (body.code !== 0) errors.push({ path, code: body.code });
    return { body };
  });

  const sign = (body: string) => createHash('sha256').update(body).update(credentials.signing_secret).digest('hex');

  return {
    ...server,
    /** The `seatalk` key of the configuration. */
    config: { ...credentials, default_group: 'g-ops', base_url: server.url },
    /** The webhook of a system account, which posts in the group g-hook. */
    webhookUrl: `${server.url}/webhook/group/hook`,
    messages,
    errors,
    cards: () => messages.filter(({ elements }) => elements),
    directTo: (email: string) => messages.filter(({ user }) => user === employeeCode(email)),
    /** Makes limits, tokens and callbacks follow the system's clock. */
    useClock: (next: () => Date) => void (clock = next),
    /** Answers with the code that this returns, if any. */
    failWith: (next: typeof failure) => void (failure = next),
    revokeTokens: () => tokens.clear(),
    sign,
    /** Posts a signed event. `envelope` replaces fields such as `event_id` and `timestamp`. */
    callback(url: string, type: string, event: object, envelope: object = {}) {
      const body = JSON.stringify({
        event_id: randomUUID(),
        event_type: type,
        timestamp: Math.floor(now() / 1000),
        app_id: credentials.app_id,
        event,
        ...envelope,
      });
      return postCallback(url, { 'content-type': 'application/json', signature: sign(body) }, body);
    },
  };
}
