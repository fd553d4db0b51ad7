import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it } from '@jest/globals';
import { eventually, runDod, spawnDod } from '../harness/index.ts';

const folder = mkdtempSync(join(tmpdir(), 'dod-demo-'));
/** The demo must ignore these settings, each of which would stop a real dod up. */
const env = {
  DOD_DATA_DIR: folder,
  DATABASE_URL: 'wrong',
  NATS_URL: 'wrong',
  DOD_CONFIG: join(folder, 'absent.yaml'),
  KUBECONFIG: join(folder, 'absent'),
};
const dod = spawnDod(['up', '--demo', '--port', '0'], { env });
afterAll(async () => {
  await dod.stop();
  rmSync(folder, { recursive: true });
});

it('signs a newcomer in by its link, diagnoses each incident, and verifies the fixes that they approve', async () => {
  await eventually(() => dod.output.stdout !== '' || dod.child.exitCode !== null, 50_000);
  expect(dod.output).toMatchObject({ stdout: expect.stringContaining('DEMO') });
  const link = new URL(/http:\S+/.exec(dod.output.stdout)![0]);
  const refused = await fetch(`${link.href}x`, { redirect: 'manual' });
  const cookie = refused.headers
    .getSetCookie()
    .map((one) => one.split(';')[0])
    .join('; ');
  expect((await fetch(`${link.origin}/api/v1/me`, { headers: { cookie } })).status).toBe(401);
  const headers = { cookie: (await fetch(link, { redirect: 'manual' })).headers.get('set-cookie')!.split(';')[0]! };
  const call = async (path: string, options = {}): Promise<any> =>
    (await fetch(`${link.origin}/api/v1${path}`, { headers, ...options })).json();
  const { demo, csrfToken } = await call('/me');
  expect(demo).toBe(true);

  const all = () => Promise.all([1, 2, 3, 4, 5, 6, 7, 8].map((number) => call(`/incidents/${number}`)));
  const planned = await eventually(async () => {
    const incidents = await all();
    expect(
      Object.fromEntries(
        incidents.map(({ diagnosis, plan }) => [
          diagnosis.findings[0].resource.name,
          [diagnosis.findings[0].cause, plan?.actions[0].type],
        ]),
      ),
    ).toEqual({
      thumbs: ['oom-killed', 'set_resources'],
      cart: ['image-not-found', 'rollback'],
      rates: ['scaled-to-zero', 'scale'],
      tokens: ['image-not-found', undefined],
      booking: ['app-error', undefined],
      'main-db': ['database-connections', undefined],
      inventory: ['bad-release', 'rollback'],
      payments: ['metric-localized', undefined],
    });
    return incidents.filter(({ plan }) => plan);
  }, 30_000);

  const [slow, failing] = await Promise.all(['7', '8'].map((number) => runDod(['show', number], { env })));
  expect(slow.stdout).toContain('storefront → checkout → inventory');
  expect(failing.stdout).toMatch(/channel=wallet: [\d.]+% → [\d.]+% \(\d+% of the change\)/);
  expect((await all()).slice(6).flatMap(({ diagnosis }) => diagnosis.limitations)).toEqual([]);

  for (const { id, planId } of planned)
    await call(`/incidents/${id}/approve`, {
      method: 'POST',
      headers: { ...headers, 'x-csrf-token': csrfToken },
      body: JSON.stringify({ planId }),
    });
  await eventually(async () => {
    const fixed = (await all()).filter(({ plan }) => plan);
    expect(fixed.map(({ resolution, firingCount }) => [resolution, firingCount])).toEqual(
      planned.map(() => ['verified', 0]),
    );
  }, 30_000);

  expect((await runDod(['incidents'], { env })).stdout).toContain('booking');
  expect(dod.output.stderr).not.toContain('"level":"error"');
  expect(readdirSync(folder)).toEqual(['.demo']);
}, 120_000);
