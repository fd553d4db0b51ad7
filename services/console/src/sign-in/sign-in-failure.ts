// Carries the reason for a failed sign-in to the sign-in page. It travels in a cookie, because anyone could write one
// into a link.
import { MINUTE_MS, type Text } from '@dod/runtime';
import type { CookieOptions, Request, Response } from 'express';
import { readCookie } from './sessions.ts';

const FAILURE_COOKIE = 'dod_failed_sign_on';

/** Lax, since the way back from a provider starts at another site. */
export const getSignInCookieOptions = (publicUrl: string): CookieOptions => ({
  httpOnly: true,
  sameSite: 'lax',
  secure: publicUrl.startsWith('https:'),
  path: '/auth',
});

export function saveSignInFailure(response: Response, publicUrl: string, reason: Text): void {
  const options = { ...getSignInCookieOptions(publicUrl), maxAge: MINUTE_MS };
  response.cookie(FAILURE_COOKIE, new URLSearchParams({ ...reason }).toString(), options);
}

/** Returns the reason by language, and only once. */
export function takeSignInFailure(
  request: Request,
  response: Response,
  publicUrl: string,
): Record<string, string> | undefined {
  const failure = readCookie(request, FAILURE_COOKIE);
  if (!failure) return undefined;
  response.clearCookie(FAILURE_COOKIE, getSignInCookieOptions(publicUrl));
  return Object.fromEntries(new URLSearchParams(failure));
}
