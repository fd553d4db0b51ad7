import { createHmac } from 'node:crypto';
import { createRateLimiter, type JsonResponse, startChatServer } from './chat-server.ts';

export const GROUP_BOT_FORMATS = ['teams', 'lark', 'dingtalk', 'wecom'] as const;
type Format = (typeof GROUP_BOT_FORMATS)[number];

const SECRET = 'test-secret';
const HOUR = 3_600_000;
const LIMITS: Record<Format, [number, number][]> = {
  teams: [[25, 300_000]],
  lark: [
    [5, 1000],
    [100, 60_000],
  ],
  dingtalk: [[20, 60_000]],
  wecom: [[20, 60_000]],
};
const THROTTLED = { teams: 429, lark: 11232, dingtalk: 410100, wecom: 45009 };

const hmac = (key: string, message: string) => createHmac('sha256', key).update(message).digest('base64');
const bytes = (value: unknown) => Buffer.byteLength(typeof value === 'string' ? value : JSON.stringify(value));

/** Each gives the text of a message, or the code with which it is refused. */
const READERS: Record<Format, (body: any, query: URLSearchParams, now: number) => string | number> = {
  teams({ type, attachments: [{ contentType, content }] }) {
    const isCard = type === 'message' && contentType === 'application/vnd.microsoft.card.adaptive';
    if (!isCard || content.version !== '1.2' || bytes(content) > 28_000) return 400;
    return content.body.map((block: any) => block.inlines.map((run: any) => run.text).join('')).join('\n');
  },
  lark(body, _query, now) {
    const isRecent = typeof body.timestamp === 'string' && Math.abs(body.timestamp * 1000 - now) <= HOUR;
    if (!isRecent || body.sign !== hmac(`${body.timestamp}\n${SECRET}`, '')) return 19021;
    return body.msg_type === 'text' && bytes(body) <= 20_000 ? body.content.text : 9499;
  },
  dingtalk(body, query, now) {
    const timestamp = Number(query.get('timestamp'));
    if (query.get('access_token') !== 't') return 400101;
    if (Math.abs(timestamp - now) > HOUR || query.get('sign') !== hmac(SECRET, `${timestamp}\n${SECRET}`))
      return 310000;
    return body.msgtype === 'text' && bytes(body) <= 20_000 ? body.text.content : 460101;
  },
  wecom({ msgtype, ...body }) {
    const { content } = body[msgtype];
    return bytes(content) <= (msgtype === 'text' ? 2048 : 4096) ? content : 40058;
  },
};

/** Teams takes every message, even one that it then loses. The others refuse inside a 200. */
function answerWith(format: Format, code: number): JsonResponse {
  if (format === 'teams') return { status: 202, body: undefined };
  if (format === 'lark') return { body: { code, msg: code ? 'refused' : 'success', StatusCode: 0 } };
  return { body: { errcode: format === 'dingtalk' ? String(code) : code, errmsg: code ? 'refused' : 'ok' } };
}

/** The webhooks of a group in Teams, Lark, DingTalk and WeCom. */
export async function startGroupBots(clock = () => new Date()) {
  const texts: Record<Format, string[]> = { teams: [], lark: [], dingtalk: [], wecom: [] };
  const errors: string[] = [];
  const planned: Partial<Record<Format, number>> = {};
  const allows = createRateLimiter(() => clock().getTime());
  const server = await startChatServer(({ pathname, searchParams }, body, { headers }) => {
    const format = pathname.slice(1) as Format;
    if (headers.authorization) return { status: 401, body: {} };
    const read = () => READERS[format](body, searchParams, clock().getTime());
    const result = planned[format] ?? (allows(format, LIMITS[format]) ? read() : THROTTLED[format]);
    delete planned[format];
    if (typeof result === 'string') texts[format].push(result);
    else errors.push(`${format} ${result}`);
    return answerWith(format, typeof result === 'string' ? 0 : result);
  });
  return {
    ...server,
    /** The `webhooks` key of the configuration. */
    webhooks: GROUP_BOT_FORMATS.map((format) => ({
      name: format,
      format,
      url: `${server.url}/${format}?access_token=t`,
      ...((format === 'lark' || format === 'dingtalk') && { secret: SECRET }),
    })),
    texts,
    errors,
    refuseNext: (codes: typeof planned) => void Object.assign(planned, codes),
  };
}
