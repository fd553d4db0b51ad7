import { createHash, timingSafeEqual } from 'node:crypto';

function digest(text: string): Buffer {
  return createHash('sha256').update(text).digest();
}

export function isSameSecret(given: string, expected: string): boolean {
  return timingSafeEqual(digest(given), digest(expected));
}

function parseToken(authorization: string): string {
  const [, scheme = '', value = ''] = /^(bearer|basic) +(.+)$/i.exec(authorization) ?? [];
  if (scheme.toLowerCase() !== 'basic') return value;
  const pair = Buffer.from(value, 'base64').toString();
  return pair.slice(pair.indexOf(':') + 1);
}

/** Whether an Authorization header holds one of the tokens, as a bearer token or as the password of basic auth. */
export function createAuthHeaderCheck(tokens: (string | undefined)[]): (authorization?: string) => boolean {
  const known = tokens.flatMap((token) => (token ? [digest(token)] : []));
  return (authorization = '') => {
    const given = digest(parseToken(authorization));
    return known.some((token) => timingSafeEqual(token, given));
  };
}
