// Checks that a chat's callback is signed, recent and well formed.
import { timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { errorMessage, MINUTE_MS, Refusal, text, untranslatedText } from '@dod/runtime';
import * as z from 'zod';

/** A signed callback that is older than this, or as far ahead, is taken for a replay. */
const MAX_CLOCK_SKEW = 5 * MINUTE_MS;

/** A header may list several signatures while a secret is rotated. Returns which of the expected ones it has. */
export function verifyCallbackSignature(header: string, headers: IncomingHttpHeaders, ...expected: string[]): number {
  const given = String(headers[header.toLowerCase()] ?? '')
    .split(',')
    .map((one) => Buffer.from(one.trim().toLowerCase()));
  const index = expected.findIndex((signature) =>
    given.some((one) => one.length === signature.length && timingSafeEqual(one, Buffer.from(signature))),
  );
  if (index < 0)
    throw new Refusal(
      'unauthenticated',
      text(
        `${header}: it does not fit the body. Check signing_secret.`,
        `${header}：与请求体不符，请检查 signing_secret。`,
      ),
    );
  return index;
}

export function assertCallbackIsRecent(sentAt: number, now: Date): void {
  if (!(Math.abs(now.getTime() - sentAt) <= MAX_CLOCK_SKEW))
    throw new Refusal(
      'unauthenticated',
      text(
        'timestamp: it is more than 5 minutes from now. Check the clock.',
        'timestamp：与当前时间相差超过 5 分钟，请检查时钟。',
      ),
    );
}

export function parseOrRefuse<T>(schema: z.ZodType<T>, value: unknown): T {
  const parsed = schema.safeParse(value);
  if (!parsed.success) throw new Refusal('invalid', untranslatedText(z.prettifyError(parsed.error)));
  return parsed.data;
}

export function parseJsonBody(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch (error) {
    throw new Refusal(
      'invalid',
      text(`body: expected JSON (${errorMessage(error)})`, `body：应为 JSON（${errorMessage(error)}）`),
    );
  }
}
