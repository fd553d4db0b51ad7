// OpenID Connect's authorization code flow, with PKCE.

import type { Config } from '@dod/config';
import { errorMessage, Refusal, sdkFetch } from '@dod/runtime';
import * as client from 'openid-client';
import { refusalMessages } from '../messages.ts';

type OidcConfig = NonNullable<Config['oidc']>;

/** The values that a cookie holds during the redirect to the provider, to check its callback against. */
interface SignOnChecks {
  state: string;
  nonce: string;
  verifier: string;
}

/** Fetches the provider's metadata each time. Sign-ins are rare, and a cached copy could go stale. */
function discover({ issuer, client_id, client_secret }: OidcConfig): Promise<client.Configuration> {
  const execute = [
    client.enableNonRepudiationChecks,
    ...(issuer.startsWith('http:') ? [client.allowInsecureRequests] : []),
  ];
  const options = { execute, timeout: 10, [client.customFetch]: sdkFetch as client.CustomFetch };
  return client.discovery(new URL(issuer), client_id, client_secret, undefined, options);
}

export async function beginOidcSignIn(
  settings: OidcConfig,
  callback: string,
): Promise<{ url: URL; checks: SignOnChecks }> {
  const checks = {
    state: client.randomState(),
    nonce: client.randomNonce(),
    verifier: client.randomPKCECodeVerifier(),
  };
  const url = client.buildAuthorizationUrl(await discover(settings), {
    redirect_uri: callback,
    scope: [...new Set(['openid', ...settings.scopes])].join(' '),
    state: checks.state,
    nonce: checks.nonce,
    code_challenge: await client.calculatePKCECodeChallenge(checks.verifier),
    code_challenge_method: 'S256',
  });
  return { url, checks };
}

/** `callbackUrl` is the address to which the provider redirected the browser. */
export async function finishOidcSignIn(
  settings: OidcConfig,
  callbackUrl: URL,
  { state, nonce, verifier }: SignOnChecks,
): Promise<{ email: string; groups: string[] }> {
  const provider = await discover(settings);
  const granted = await client.authorizationCodeGrant(provider, callbackUrl, {
    expectedState: state,
    expectedNonce: nonce,
    pkceCodeVerifier: verifier,
  });
  // With a nonce expected, the library insists on an ID token.
  const identity = granted.claims() as client.IDToken;
  const complete = identity.email !== undefined && identity[settings.groups_claim] !== undefined;
  const needsUserInfo = !complete && provider.serverMetadata().userinfo_endpoint;
  const profile: Record<string, unknown> = needsUserInfo
    ? await client.fetchUserInfo(provider, granted.access_token, identity.sub)
    : {};

  // Take the email address and its verified flag from the same source.
  const { email, email_verified: verified } = identity.email === undefined ? profile : identity;
  if (typeof email !== 'string' || !email.includes('@')) throw new Refusal('forbidden', refusalMessages.noEmail);
  if (String(verified) === 'false') throw new Refusal('forbidden', refusalMessages.unverifiedEmail(email));
  const groups = [identity[settings.groups_claim] ?? profile[settings.groups_claim] ?? []].flat();
  return { email: email.toLowerCase(), groups: groups.filter((group) => typeof group === 'string') };
}

/** Returns the provider's own error description, if it gave one. */
export function describeOidcError(error: unknown): string {
  const { error: code, error_description: text } = Object(error) as Record<string, string | undefined>;
  return text ?? code ?? errorMessage(error);
}
