// A real OpenID provider, from the oidc-provider library. Whoever is named in `visitor` signs in and consents.
import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
// @ts-expect-error The library has no types.
import Provider from 'oidc-provider';
// @ts-expect-error The library has no types.
import MemoryAdapter from 'oidc-provider/lib/adapters/memory_adapter.js';

export const OIDC_CLIENT = { client_id: 'dod-agent', client_secret: 'client-secret-0123456789' };
const SCOPES = ['openid', 'email', 'profile'];

export async function startIdentityProvider(callback: string) {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const issuer = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const standIn = {
    issuer,
    /** The claims of the user who signs in next. When undefined, the user declines. */
    visitor: undefined as object | undefined,
    async stop() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
  const provider = new Provider(issuer, {
    adapter: (model: string) => new MemoryAdapter(model),
    clients: [{ ...OIDC_CLIENT, redirect_uris: [callback], token_endpoint_auth_method: 'client_secret_post' }],
    jwks: { keys: [generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ format: 'jwk' })] },
    cookies: { keys: ['cookie-key'] },
    claims: { email: ['email', 'email_verified'], profile: ['groups'] },
    features: { devInteractions: { enabled: false } },
    ttl: { AccessToken: 60, Grant: 60, IdToken: 60, Interaction: 60, Session: 60 },
    findAccount: (_context: unknown, sub: string) => ({ accountId: sub, claims: () => ({ sub, ...standIn.visitor }) }),
  });
  const serve = provider.callback();
  let scopes: string[] = [];
  server.on('request', (request, response) => {
    scopes = new URL(request.url!, issuer).searchParams.get('scope')?.split(' ') ?? scopes;
    if (!request.url?.startsWith('/interaction/')) return serve(request, response);
    // A stock Keycloak refuses a scope that the realm lacks, such as `groups`, where the library would ignore it.
    if (scopes.some((scope) => !SCOPES.includes(scope)))
      return provider.interactionFinished(request, response, {
        error: 'invalid_scope',
        error_description: `Invalid scopes: ${scopes.join(' ')}`,
      });
    if (!standIn.visitor) return provider.interactionFinished(request, response, { error: 'access_denied' });
    const grant = new provider.Grant({ accountId: 'visitor', clientId: OIDC_CLIENT.client_id });
    grant.addOIDCScope(SCOPES.join(' '));
    const login = { accountId: 'visitor' };
    return grant
      .save()
      .then((grantId: string) => provider.interactionFinished(request, response, { login, consent: { grantId } }));
  });
  return standIn;
}
