import type { Text } from './localized-text.ts';

/** An error whose message may be given in every language. `message` is the English one. */
export class ErrorWithText extends Error {
  readonly text: Text | undefined;

  constructor(message: Text | string, options?: ErrorOptions) {
    super(typeof message === 'string' ? message : message.en, options);
    this.text = typeof message === 'string' ? undefined : message;
  }
}

/** Something we depend on is away. The work is sound, and is tried again for as long as the outage lasts. */
export class Outage extends ErrorWithText {
  override readonly name = 'Outage';
}

export type RefusalCode = 'invalid' | 'unauthenticated' | 'forbidden' | 'not_found' | 'conflict' | 'too_large';

/** A request that was understood and turned down. Its message is written for the person who asked. */
export class Refusal extends Error {
  override readonly name = 'Refusal';
  readonly code: RefusalCode;
  /** The message in every language. `message` is the English one. */
  readonly text: Text;

  constructor(code: RefusalCode, text: Text) {
    super(text.en);
    this.code = code;
    this.text = text;
  }

  get httpStatus(): number {
    return { invalid: 400, unauthenticated: 401, forbidden: 403, not_found: 404, conflict: 409, too_large: 413 }[
      this.code
    ];
  }
}

export function errorMessage(error: unknown): string {
  const { message, code } = Object(error) as { message?: string; code?: string };
  return message || code || String(error);
}
