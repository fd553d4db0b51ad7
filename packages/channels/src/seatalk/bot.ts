import type { SeatalkConfig } from '@dod/config';
import { type Clock, DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '@dod/runtime';
import {
  type CardContent,
  type ChatBot,
  ChatError,
  type ChatRecipient,
  createRateLimit,
  getChatErrorKind,
  type OutgoingTextMessage,
  type RateLimit,
} from '../chat-client.ts';
import { createSeatalkApi } from './api.ts';
import { buildSeatalkCardElements, buildSeatalkTextPayload } from './message-payloads.ts';

/** SeaTalk's statuses "in position" and "leaving". An address can also have rows for earlier employments. */
const EMPLOYED = [2, 3];

function createCallLimits(call: string, perMinute: number, atOnce?: number): RateLimit[] {
  // SeaTalk allows 20 calls a second. The margin is for calls that bunch up in the network.
  return [
    createRateLimit(`${call} a minute`, perMinute, MINUTE_MS, atOnce),
    { name: `${call} a second`, burst: 8, everyMs: SECOND_MS / 8 },
  ];
}

/** In a storm people are paged in turn, so the wait for a page depends on the steady rate, and not on the burst. */
const DIRECT = createCallLimits('direct', 300, 0.1);

function groupLimits({ daily_group_messages: cap }: SeatalkConfig, group: string): RateLimit[] {
  return [...createCallLimits('group', 100), ...(cap ? [createRateLimit(`group ${group} a day`, cap, DAY_MS)] : [])];
}

/** SeaTalk refuses a card whole and states no limit for its picture, so a refused card is tried again without it. */
async function submitCard<Answer>(content: CardContent, submit: (card: object) => Promise<Answer>): Promise<Answer> {
  try {
    return await submit({ interactive_message: { elements: buildSeatalkCardElements(content) } });
  } catch (error) {
    if (!content.picture || getChatErrorKind(error) !== 'refused') throw error;
    return submitCard({ ...content, picture: undefined }, submit);
  }
}

export function createSeatalkBot(config: SeatalkConfig, clock: Clock): ChatBot {
  const api = createSeatalkApi(config, clock);
  const codes = new Map<string, { code: string; until: number }>();

  async function employeeCode(email: string, signal: AbortSignal): Promise<string> {
    const known = codes.get(email);
    if (known && known.until > clock().getTime()) return known.code;
    const { employees } = await api.call('/contacts/v2/get_employee_code_with_email', { emails: [email] }, signal);
    const code = employees?.find((one) => EMPLOYED.includes(one.employee_status ?? 0))?.employee_code;
    if (!code) throw new ChatError('refused', `SeaTalk knows no employee with the address ${email}.`);
    codes.set(email, { code, until: clock().getTime() + HOUR_MS });
    return code;
  }

  async function send(
    to: ChatRecipient,
    message: object,
    signal: AbortSignal,
  ): Promise<[chat: string, id?: string | null]> {
    const chat = 'group' in to ? to.group : 'user' in to ? to.user : await employeeCode(to.email, signal);
    const [path, key] = 'group' in to ? ['group_chat', 'group_id'] : ['single_chat', 'employee_code'];
    return [chat, (await api.call(`/messaging/v2/${path}`, { [key]: chat, message }, signal)).message_id];
  }

  /** Sends outside the thread if the thread has closed. */
  function sendInThread(
    threadId: OutgoingTextMessage['threadId'],
    to: ChatRecipient,
    message: object,
    signal: AbortSignal,
  ): ReturnType<typeof send> {
    return send(to, { ...message, thread_id: threadId || undefined }, signal).catch((error: unknown) => {
      if (getChatErrorKind(error) !== 'gone') throw error;
      return send(to, message, signal);
    });
  }

  return {
    check: (signal) => api.token(signal),
    sendLimits: (to) => ('group' in to ? groupLimits(config, to.group) : DIRECT),
    async sendText(to, text, signal) {
      await sendInThread(text.threadId, to, buildSeatalkTextPayload(text), signal);
    },
    cards: {
      updateLimits: createCallLimits('update', 100),
      async send(to, content, signal, threadId) {
        const [chatId, messageId] = await submitCard(content, (card) =>
          sendInThread(threadId, to, { tag: 'interactive_message', ...card }, signal),
        );
        if (!messageId) throw new ChatError('refused', 'SeaTalk gave the card no message_id.');
        return { chatId, messageId };
      },
      async update({ messageId }, content, signal) {
        await submitCard(content, (message) =>
          api.call('/messaging/v2/update', { message_id: messageId, message }, signal),
        );
      },
    },
  };
}
