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
