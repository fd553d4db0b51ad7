import { MINUTE_MS } from '@dod/runtime';
import { tokens } from '@dod/store';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { type ConsoleSystem, startConsoleSystem } from '../harness/console-system.ts';

let api: ConsoleSystem;
let viewer: string;
let operator: string;

beforeAll(async () => {
  api = await startConsoleSystem({ users: [{ email: 'oncall@example.com', role: 'operator' }] });
  viewer = (await api.token('wallboard', 'viewer')).token;
  operator = (await api.token('OnCall@example.com', 'operator')).token;
});
afterAll(() => api?.stop());

describe('tokens', () => {
  it('guards every route', async () => {
    const { paths } = await api.get('/openapi.json');
    for (const [template, operations] of Object.entries<any>(paths)) {
      for (const [method, { security }] of Object.entries<any>(operations)) {
        const status = async (token) =>
          (await api.system.api(method.toUpperCase(), template.replace('{id}', '1'), undefined, token)).status;
        const lesser = { operator: [viewer], admin: [viewer, operator] }[security[0].token[0]] ?? [];
        const statuses = await Promise.all([null, 'wrong', api.system.ingestToken, ...lesser].map(status));
        expect([template, ...statuses]).toEqual([template, 401, 401, 403, ...lesser.map(() => 403)]);
      }
    }
  });

  it('audits a call that the role does not allow', async () => {
    expect((await api.call('POST', '/incidents/INC-7/close', {}, viewer)).status).toBe(403);
    expect((await api.get('/audit')).items).toContainEqual(
      expect.objectContaining({
        action: 'incident.close',
        incidentId: 'INC-7',
        result: 'refused',
        details: expect.objectContaining({ method: 'POST', path: '/incidents/INC-7/close' }),
      }),
    );
  });

  it('keeps only a hash, and stops a revoked token', async () => {
    const { id, token } = await api.token('ci', 'operator');
    expect((await api.call('GET', '/me', undefined, token)).body).toMatchObject({ name: 'ci', role: 'operator' });
    const kept = [
      await api.system.store.query((db) => db.select().from(tokens)),
      await api.get('/audit'),
      api.system.logs,
    ];
    expect(JSON.stringify(kept)).not.toContain(token);
    expect(JSON.stringify(await api.get('/tokens'))).not.toContain('hash');
    await api.call('DELETE', `/tokens/${id}`);
    expect(await api.call('GET', '/me', undefined, token)).toMatchObject({
      status: 401,
      body: { error: 'The token was revoked.' },
    });
  });

  it("follows a user's role down", async () => {
    const { token } = await api.token('admin@example.com', 'admin');
    api.system.config.users.push({ email: 'admin@example.com', role: 'viewer' });
    expect((await api.call('GET', '/me', undefined, token)).body.role).toBe('viewer');
  });
});

describe('a repeated request for a token', () => {
  it('gets the first token, unless it differs, comes later, or the first was revoked', async () => {
    const create = () => api.token('twice', 'viewer');
    const [first, second] = await Promise.all([create(), create()]);
    expect(second).toEqual(first);
    const others = [await api.token('twice', 'operator'), await api.token('twice', 'viewer', '1d')];
    await api.call('DELETE', `/tokens/${first.id}`);
    others.push(await create());
    api.system.clock.advance(MINUTE_MS);
    others.push(await create());
    expect(new Set([first, ...others].map(({ token }) => token)).size).toBe(5);
  });

  it('is refused by a copy of the console that did not make the first', async () => {
    const made = { id: 'tok-elsewhere', name: 'elsewhere', role: 'viewer' as const, createdBy: 'admin', hash: 'none' };
    await api.system.store.transaction(({ db, now }) => db.insert(tokens).values({ ...made, createdAt: now }));
    expect(await api.call('POST', '/tokens', { name: 'elsewhere', role: 'viewer' })).toMatchObject({
      status: 409,
      body: { error: expect.stringContaining('tok-elsewhere') },
    });
  });
});
