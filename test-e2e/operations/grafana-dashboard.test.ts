import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { modelCalls } from '@dod/store';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import pg from 'pg';
import { type ConsoleSystem, startConsoleSystem } from '../harness/console-system.ts';

const read = (path: string) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');
const dashboard = JSON.parse(read('deploy/grafana/dashboard.json'));
/** Roles belong to the server, which the tests share. */
const role = `grafana_${randomUUID().replaceAll('-', '')}`;

let api: ConsoleSystem;
let owner: pg.Client;
let reader: pg.Client;

/** Grafana's macros and variables, as its Postgres data source expands them. */
const expand = (query: string) =>
  query
    .replace(/\$__timeFilter\((\w+)\)/g, "$1 BETWEEN now() - interval '7 days' AND now() + interval '1 minute'")
    .replace(/\$__timeGroupAlias\((\w+), \$__interval\)/g, 'floor(extract(epoch from $1)/3600)*3600 AS "time"')
    .replaceAll('$team', "'(none)'");
const ask = async (query: string) => (await reader.query(expand(query))).rows;

beforeAll(async () => {
  api = await startConsoleSystem();
  await api.createPlannedIncident('cart');
  const id = await api.fire('search', { count: 3 });
  await api.call('POST', `/incidents/${id}/escalate`);
  await api.call('POST', `/incidents/${id}/resolve`);
  await api.call('POST', `/incidents/${id}/feedback`, { verdict: 'incorrect' });
  const tokens = { inputTokens: 9, outputTokens: 1, cacheReadTokens: 0, cacheWriteTokens: 0 };
  await api.system.store.transaction(({ db, now }) =>
    db.insert(modelCalls).values({ at: now, kind: 'question', sessionId: 's', model: 'm', cost: 0.25, ...tokens }),
  );

  owner = new pg.Client(api.system.databaseUrl);
  await owner.connect();
  await owner.query(
    `${read('deploy/grafana/role.sql').replaceAll('dod_grafana', role)} ALTER ROLE ${role} PASSWORD 'reader'`,
  );
  reader = new pg.Client(Object.assign(new URL(api.system.databaseUrl), { username: role, password: 'reader' }).href);
  await reader.connect();
});
afterAll(async () => {
  await reader?.end();
  await owner?.query(`DROP OWNED BY ${role}; DROP ROLE ${role}`).finally(() => owner.end());
  await api?.stop();
});

it("answers each of the dashboard's queries, with the figures of the API", async () => {
  expect(await ask(dashboard.templating.list[1].query)).toHaveLength(1);
  const values = {};
  for (const { title, targets } of dashboard.panels) {
    const rows = await ask(targets[0].rawSql);
    expect([title, rows.length > 0]).toEqual([title, true]);
    values[title] = rows[0].value;
  }
  const { figures } = await api.get('/stats');
  expect(values).toMatchObject({
    'Open now': '1',
    Resolved: 0.5,
    'Mean time to resolve': figures.meanSecondsToResolve.value,
    Escalated: figures.escalationRate.value,
    Misjudged: 1,
    'Resolved unattended': 0,
  });
});

it('lets the role read no table, and write through no view', async () => {
  for (const query of ['select from public.tokens', 'select from public.observations', 'delete from reporting.alerts'])
    await expect(ask(query)).rejects.toThrow('permission denied');
});

it('has the views and columns that the manual names', async () => {
  const documented = [...read('docs/reference/grafana.md').matchAll(/^\| `reporting\.(\w+)` \|[^|]*\|(.*)\|$/gm)].map(
    ([, view, columns]) => ({
      view,
      columns: columns!.match(/\w+/g),
    }),
  );
  const actual = await ask(`select table_name as view, array_agg(column_name::text order by ordinal_position) as columns
    from information_schema.columns where table_schema = 'reporting' group by 1 order by 1`);
  expect(actual).toEqual(documented);
});
