import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { sql } from 'drizzle-orm';
import { type OnCallSystem, runDod, startOnCallSystem } from '../harness/index.ts';

const TOTAL = 1200;
const listVersions = (entries) => entries.map(({ version }) => version);
const range = (first: number, last: number) => Array.from({ length: last - first + 1 }, (_, index) => first + index);

let system: OnCallSystem;
const get = async (path: string) => (await system.api('GET', `/api/v1/incidents/${path}`)).body;

beforeAll(async () => {
  system = await startOnCallSystem();
  await system.fire({ alertname: 'Noisy', severity: 'critical' });
  // It ended and reopened long before its latest entries, and each hundredth entry was announced.
  await system.store.query((db) =>
    db.execute(sql`
      insert into history (incident_id, version, at, event, from_state, to_state, reason, actor)
        select id, n, created_at, case n when 51 then 'reopen' else 'note' end, case n when 51 then 'RESOLVED' else state end,
          case n when 50 then 'RESOLVED' else state end, 'Entry ' || n || '.', 'dod-agent'
        from incidents, generate_series(version + 1, 1200) n;
      insert into notifications (incident_id, version, created_at, kind, event, reason, state, severity, routed)
        select id, n, created_at, 'card', 'note', '', state, severity, true from incidents, generate_series(100, 1200, 100) n;
      update incidents set version = 1200`),
  );
});
afterAll(() => system.stop());

it('gives the latest entries with their notifications, and still every episode', async () => {
  const [latest, whole] = [await get('INC-1'), await get('INC-1?history=all')];
  expect(listVersions(latest.history)).toEqual(range(701, TOTAL));
  expect(listVersions(latest.notifications)).toEqual([800, 900, 1000, 1100, 1200]);
  expect([latest.historyTotal, whole.historyTotal, whole.historyNext]).toEqual([TOTAL, TOTAL, null]);
  expect(listVersions(whole.history)).toEqual(range(1, TOTAL));
  expect(latest.episodes).toMatchObject([{ outcome: { version: 50 } }, { outcome: null }]);
  expect(latest.episodes).toEqual(whole.episodes);
});

it('pages through the rest, without a gap or a repeat', async () => {
  const earlier = [];
  for (let next = (await get('INC-1')).historyNext; next !== null; ) {
    const page = await get(`INC-1/history?limit=300&after=${next}`);
    earlier.push(...page.items);
    next = page.next;
  }
  expect(listVersions(earlier)).toEqual(range(1, 700).reverse());
  expect(earlier[0]).toMatchObject({ notifications: [{ version: 700, kind: 'card' }] });
  expect(await get('INC-9/history')).toMatchObject({ code: 'not_found' });
});

it('keeps the post-mortem whole', async () => {
  const headers = { authorization: `Bearer ${system.adminToken}` };
  const text = await (await fetch(`${system.url}/api/v1/incidents/INC-1/postmortem`, { headers })).text();
  expect(text).toMatch(/Entry 20\\?\..*Entry 1200/s);
});

it('shows the latest entries in the terminal, and all of them on request or as JSON', async () => {
  const env = { DOD_URL: system.url, DOD_TOKEN: system.adminToken };
  const [short, all, json] = await Promise.all(
    [[], ['--all'], ['--json']].map(async (flags) => (await runDod(['show', '1', ...flags], { env })).stdout),
  );
  expect(short).toMatch(/1150 earlier entries: dod show INC-1 --all\n.*Entry 1151\./);
  expect(all).toContain('Entry 20.');
  expect(JSON.parse(json!).history).toHaveLength(TOTAL);
});
