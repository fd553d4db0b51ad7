import { DAY_MS, HOUR_MS } from '@dod/runtime';
import { sessions } from '@dod/store';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { type System, startSystem } from '../harness/index.ts';
import { OIDC_CLIENT, startIdentityProvider } from '../stand-ins/identity-provider.ts';

/** The public address, as behind a proxy. The browser below sends requests for it to the system under test. */
const PUBLIC = 'https://dod.test';

let system: System;
let provider: Awaited<ReturnType<typeof startIdentityProvider>>;

beforeAll(async () => {
  provider = await startIdentityProvider(`${PUBLIC}/auth/callback`);
  system = await startSystem({
    services: ['console'],
    config: {
      external_url: PUBLIC,
      users: [{ email: 'listed@example.com', role: 'viewer' }],
      oidc: { issuer: provider.issuer, ...OIDC_CLIENT, groups: { sre: 'admin', developers: 'operator' } },
    },
  });
});
afterAll(async () => {
  await system?.stop();
  await provider?.stop();
});

/** Keeps cookies, and follows redirects. */
function browser() {
  const cookies = new Map<string, string>();
  const visited: string[] = [];
  async function open(address: string, { headers = {}, ...options }: any = {}) {
    const url = new URL(address, PUBLIC).href;
    visited.push(url);
    const cookie = [...cookies].map((pair) => pair.join('=')).join('; ');
    const response = await fetch(url.replace(PUBLIC, system.url), {
      ...options,
      headers: { cookie, ...headers },
      redirect: 'manual',
    });
    for (const line of response.headers.getSetCookie()) cookies.set(...(line.split(/[=;]/, 2) as [string, string]));
    const next = response.headers.get('location');
    return next ? open(new URL(next, url).href, { headers }) : response;
  }
  const signIn = (token: unknown, headers = {}) =>
    open('/api/v1/session', { method: 'POST', body: JSON.stringify({ token }), headers });
  return { open, signIn, cookies, visited, me: async () => (await open('/api/v1/me')).json() };
}

const newToken = async (name: string) => (await system.api('POST', '/api/v1/tokens', { name, role: 'operator' })).body;

describe('a session from a token', () => {
  it('is a protected cookie that any copy accepts, and whose value is not stored in the database', async () => {
    const { signIn, cookies, me } = browser();
    const response = await signIn(` ${system.adminToken}\n`);
    expect(response.headers.get('set-cookie')).toMatch(/HttpOnly; Secure; SameSite=Strict/);
    expect(await me()).toEqual({ name: 'admin', role: 'admin', csrfToken: expect.any(String), demo: false });
    const secret = cookies.get('dod_session')!;
    const copy = await system.addCopy();
    expect((await fetch(`${copy.url}/api/v1/me`, { headers: { cookie: `dod_session=${secret}` } })).status).toBe(200);
    expect(JSON.stringify(await system.store.query((db) => db.select().from(sessions)))).not.toContain(secret);
  });

  it('is not given for a bad token, or to another site', async () => {
    const { signIn, cookies } = browser();
    const tries = [
      signIn('wrong'),
      signIn({}),
      signIn(system.ingestToken),
      signIn(system.adminToken, { 'sec-fetch-site': 'cross-site' }),
    ];
    expect((await Promise.all(tries)).map(({ status }) => status)).toEqual([401, 401, 403, 403]);
    expect(cookies.size).toBe(0);
  });

  it('writes only with its own CSRF token, and ends on signing out', async () => {
    const [mine, other] = [browser(), browser()];
    for (const one of [mine, other]) await one.signIn(system.adminToken);
    const secret = mine.cookies.get('dod_session')!;
    const signOut = async (token: string) =>
      (await mine.open('/api/v1/session', { method: 'DELETE', headers: { 'x-csrf-token': token } })).status;
    expect([
      await signOut(''),
      await signOut((await other.me()).csrfToken),
      await signOut((await mine.me()).csrfToken),
    ]).toEqual([403, 403, 200]);
    mine.cookies.set('dod_session', secret);
    expect(await mine.me()).toMatchObject({ code: 'unauthenticated' });
  });

  it('ends with its token, and so does its event stream', async () => {
    const { id, token } = await newToken('laptop');
    const { signIn, open, me } = browser();
    await signIn(token);
    const stream = await open('/api/v1/events');
    await system.api('DELETE', `/api/v1/tokens/${id}`);
    expect(await stream.text()).toContain('retry:');
    expect((await me()).error).toContain('revoked');
  });
});

describe('single sign-on', () => {
  async function signOn(visitor: object | undefined, next = '/') {
    provider.visitor = visitor;
    const one = browser();
    const response = await one.open(`/auth/login?next=${encodeURIComponent(next)}`, {
      headers: { accept: 'text/html' },
    });
    await response.text();
    return one;
  }

  it('is announced to anyone', async () => {
    expect((await system.api('GET', '/auth/methods', undefined, null)).body).toEqual({ oidc: true });
  });

  it.each([
    [{ email: 'Listed@Example.com', groups: ['sre'] }, 'viewer'],
    [{ email: 'both@example.com', groups: ['developers', 'sre', 'chess'] }, 'admin'],
    [{ email: 'one@example.com', groups: 'developers' }, 'operator'],
  ])('gives %j the role %s', async (visitor, role) => {
    const { me, visited } = await signOn(visitor, '/incidents/INC-4?tab=plan');
    expect(visited.at(-1)).toBe(`${PUBLIC}/incidents/INC-4?tab=plan`);
    expect(await me()).toMatchObject({ name: visitor.email.toLowerCase(), role });
  });

  it.each([
    [{ email: 'stranger@example.com', groups: ['constructor'] }, 'no role'],
    [{ email: 'listed@example.com', email_verified: false }, 'not verified'],
    [{ groups: ['sre'] }, 'no email'],
    [undefined, 'did not let you in'],
  ])('gives %j nothing', async (visitor, cause) => {
    const { open, visited, me } = await signOn(visitor, '/silences');
    expect(visited.at(-1)).toBe(`${PUBLIC}/silences`);
    expect((await (await open('/auth/methods')).json()).failure.en).toContain(cause);
    expect(await me()).toMatchObject({ code: 'unauthenticated' });
  });

  it('names the setting when the provider refuses a scope, as Keycloak does with groups', async () => {
    const { scopes } = system.config.oidc!;
    system.config.oidc!.scopes = [...scopes, 'groups'];
    const { open } = await signOn({ email: 'listed@example.com' }).finally(() => (system.config.oidc!.scopes = scopes));
    expect((await (await open('/auth/methods')).json()).failure.en).toContain('refused one of oidc.scopes');
  });

  it('returns only to the dashboard, and only in the browser that began', async () => {
    const { visited } = await signOn({ email: 'listed@example.com' }, '.elsewhere.test');
    expect(visited.at(-1)).toBe(`${PUBLIC}/`);
    const other = browser();
    await other.open(visited.at(-2)!);
    expect((await (await other.open('/auth/methods')).json()).failure.en).toContain('did not begin in this browser');
    expect(await other.me()).toMatchObject({ code: 'unauthenticated' });
  });

  it('gives a shorter session than a token does', async () => {
    const [person, holder] = [await signOn({ email: 'listed@example.com' }), browser()];
    await holder.signIn(system.adminToken);
    system.clock.advance(12 * HOUR_MS);
    expect([(await person.me()).code, (await holder.me()).name]).toEqual(['unauthenticated', 'admin']);
    system.clock.advance(14 * DAY_MS);
    expect((await holder.me()).code).toBe('unauthenticated');
  });
});

it('serves the index page at any address that a browser opens, outside the API', async () => {
  const open = (path: string, accept = 'text/html') => fetch(system.url + path, { headers: { accept } });
  const deep = await open('/incidents/INC-4');
  expect(await deep.text()).toBe(await (await open('/')).text());
  expect(deep.headers.get('content-security-policy')).toContain("frame-ancestors 'none'");
  expect([(await open('/api/v2/x')).status, (await open('/assets/old.js', '*/*')).status]).toEqual([404, 404]);
});
