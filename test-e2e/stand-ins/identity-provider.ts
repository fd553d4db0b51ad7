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
  server.on('request', (request, response) => {
    if (!request.url?.startsWith('/interaction/')) return serve(request, response);
    if (!standIn.visitor) return provider.interactionFinished(request, response, { error: 'access_denied' });
    const grant = new provider.Grant({ accountId: 'visitor', clientId: OIDC_CLIENT.client_id });
    grant.addOIDCScope('openid email profile');
    const login = { accountId: 'visitor' };
    return grant
      .save()
      .then((grantId: string) => provider.interactionFinished(request, response, { login, consent: { grantId } }));
  });
  return standIn;
}
