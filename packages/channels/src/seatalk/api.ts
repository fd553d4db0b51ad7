// SeaTalk's calls, whose failures come inside HTTP 200, and the access token that they need.
import type { SeatalkConfig } from '@dod/config';
import { type Clock, MINUTE_MS, SECOND_MS } from '@dod/runtime';
import * as z from 'zod';
import { ChatError, type ChatErrorKind } from '../chat-client.ts';
import { postToChat } from '../post-to-chat.ts';

const answer = z.object({
  code: z.int(),
  message_id: z.string().nullish(),
  app_access_token: z.string().nullish(),
  /** Unix seconds. */
  expire: z.number().nullish(),
  employees: z.array(z.object({ employee_code: z.string().nullish(), employee_status: z.int().nullish() })).nullish(),
});
type Answer = z.infer<typeof answer>;

const TOKEN_INVALID = 100;
const REFRESH_EARLY = 5 * MINUTE_MS;
/** Tokens are limited to 600 an hour, which a wrong secret must not use up. */
const TOKEN_RETRY_DELAY = 30 * SECOND_MS;

/** Other codes are retried. So are errors in the app's settings, so that messages arrive once those are fixed. */
const CODES: [codes: number[], trouble: ChatErrorKind, meaning: string][] = [
  [[TOKEN_INVALID], 'away', 'the access token is not valid'],
  [[101], 'away', 'the rate limit is reached'],
  [[103], 'away', 'the app lacks the permission for this call'],
  [[104, 105], 'away', 'the app is not online, or its bot is off'],
  [[1000], 'away', 'the app_id or app_secret is wrong'],
  [[5, 102, 4000, 4001, 4003, 4007], 'refused', 'the request is not valid'],
  [[3000, 3001, 3002, 3003], 'refused', 'the bot cannot write to this person'],
  [[4006, 4013], 'refused', "the organisation's policy blocks it"],
  [[7000, 7001], 'refused', 'the bot is not in this group'],
  [[4008, 4009, 4010, 4012], 'gone', 'the message is gone, or too old'],
];

function toChatError(code: number): ChatError {
  const [, kind = 'away', meaning] = CODES.find(([codes]) => codes.includes(code)) ?? [];
  return new ChatError(kind, `SeaTalk answered code ${code}${meaning ? `: ${meaning}` : ''}.`);
}

interface SeatalkApi {
  token(signal: AbortSignal): Promise<string>;
  call(path: string, body: object, signal: AbortSignal): Promise<Answer>;
}

export function createSeatalkApi({ base_url: base, app_id, app_secret }: SeatalkConfig, clock: Clock): SeatalkApi {
  let cached: { until: number; token: string | ChatError } | undefined;
  let refreshing: Promise<string | ChatError> | undefined;

  async function refresh(signal: AbortSignal): Promise<string | ChatError> {
    const request = { url: `${base}/auth/app_access_token`, body: { app_id, app_secret }, signal };
    const { code, app_access_token: token, expire } = await postToChat('SeaTalk', answer, request);
    const soonest = clock().getTime() + TOKEN_RETRY_DELAY;
    cached = token
      ? { token, until: Math.max((expire ?? 0) * SECOND_MS - REFRESH_EARLY, soonest) }
      : { token: new ChatError('away', toChatError(code).message), until: soonest };
    return cached.token;
  }

  async function token(signal: AbortSignal): Promise<string> {
    const found =
      cached && cached.until > clock().getTime()
        ? cached.token
        : await (refreshing ??= refresh(signal).finally(() => (refreshing = undefined)));
    if (found instanceof ChatError) throw found;
    return found;
  }

  async function call(path: string, body: object, signal: AbortSignal, isRepeat = false): Promise<Answer> {
    const used = await token(signal);
    const parsed = await postToChat('SeaTalk', answer, { url: base + path, token: used, body, signal });
    if (parsed.code === 0) return parsed;
    if (parsed.code !== TOKEN_INVALID || isRepeat) throw toChatError(parsed.code);
    if (cached?.token === used) cached = undefined;
    return call(path, body, signal, true);
  }

  return { token, call };
}
