// The kinds of data that are kept for good unless a limit is set. Each service has only its own role's privileges.
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { eventually } from '../harness/index.ts';
import { type IsolatedServices, queryDatabase, startIsolatedServices } from '../harness/isolated-services.ts';
import { startWebhookReceiver } from '../stand-ins/webhook-receiver.ts';

const OLD = "now() - interval '100 days'";
/** Each of these incidents ended long ago, but for the one reason in its name. */
const HELD = ['open', 'recent', 'firing', 'waiting-run', 'owed', 'silenced', 'ticket', 'parent', 'noted'];
const CLOSED = `state = 'CLOSED', pending = null, deadline = null, firing_count = 0, ended_at = ${OLD}`;

let receiver: Awaited<ReturnType<typeof startWebhookReceiver>>;
let system: IsolatedServices;
const query = async (text: string) => (await queryDatabase(system.ownerUrl, text)).rows;
const listValues = async (table: string, column = 'incident_id') =>
  (await query(`select distinct ${column} as value from ${table}`)).map(({ value }) => value).sort();

/** Gives each id an incident with a whole record. */
const insertIncidents = (ids: string[]) => `
  create temporary table given as select unnest(array['${ids.join("','")}']) as id, ${OLD} as at;
  insert into incidents select (jsonb_populate_record(incidents, jsonb_build_object(
    'id', given.id, 'number', nextval('incident_numbers'), 'group_key', given.id))).* from incidents, given;
  update incidents set ${CLOSED} where id in (select id from given);
  insert into history (incident_id, version, at, event, to_state, reason, actor)
    select id, 1, at, 'close', 'CLOSED', '', '' from given;
  insert into diagnoses (incident_id, created_at, report) select id, at, '{"findings": []}' from given;
  insert into decisions (incident_id, created_at, decision) select id, at, '{}' from given;
  insert into plans select id, id, at, 'fix', '', '[]', null, '[]', '', 'approved' from given;
  insert into approvals select id, id, at, '', null, false, '', '[]' from given;
  insert into runs (id, plan_id, incident_id, status, started_at, ended_at) select id, id, id, 'verified', at, at from given;
  insert into journal (run_id, step, phase, at, details) select id, 0, 'applied', at, '{}' from given;
  insert into notes (incident_id, created_at, author, text) select id, at, '', '' from given;
  insert into feedback (incident_id, created_at, author) select id, at, '' from given;
  insert into cards (channel, chat_id, message_id, thread_id, incident_id) select 'slack', '', id, id, id from given;
  insert into tickets (id, storm, wanted, actual, next_attempt_at) select id, false, 'closed', 'closed', at from given;
  insert into ticketed_incidents select id, id, true from given;
  insert into notifications (incident_id, version, created_at, kind, event, reason, state, severity, routed)
    select id, 1, at, 'card', 'close', '', 'CLOSED', 'info', true from given;
  insert into deliveries (notification_id, incident_id, channel, kind, status, next_attempt_at)
    select notifications.id, incident_id, 'hook', kind, 'delivered', now() + interval '1 day'
    from notifications join given on given.id = incident_id;
  insert into model_calls (at, kind, session_id, incident_id, model, input_tokens, output_tokens, cache_read_tokens,
    cache_write_tokens, cost) select at, 'diagnosis', id, id, '', 0, 0, 0, 0, 0 from given;
  insert into audit_log (at, actor, action, result, incident_id, details) select at, '', 'seed', 'ok', id, '{}' from given;
  insert into knowledge_documents select id, 'incidents', 'incident', '', id, '', null, '', 0, at from given;`;

const HOLDS = `
  update incidents set state = 'ESCALATED', ended_at = null where id = 'open';
  update incidents set ended_at = now() - interval '1 hour', parent_id = 'parent' where id = 'recent';
  update alerts set incident_id = 'firing';
  insert into alerts select (jsonb_populate_record(alerts, jsonb_build_object(
    'id', 1000 + n, 'key', 'ended-' || n, 'name', coalesce(incident, 'no-incident'), 'incident_id', incident,
    'status', 'resolved', 'fired_seen', seen, 'resolved_seen', seen))).*
    from alerts, unnest(array['gone', 'noted', 'firing', null]) with ordinality given (incident, n),
      cast(extract(epoch from ${OLD}) * 1000 as bigint) seen;
  update runs set status = 'waiting', ended_at = null where id = 'waiting-run';
  update deliveries set status = 'owed' where incident_id = 'owed';
  update tickets set actual = 'open' where id = 'ticket';
  update notes set created_at = now() where incident_id = 'noted';
  insert into silences (id, matchers, incident_id, starts_at, ends_at, comment, created_by, created_at)
    select 'ended-' || n, '[]'::jsonb, null, ${OLD}, ${OLD}, '', '', ${OLD} from generate_series(1, 2001) n
    union all select 'in-force', '["a=b"]', 'silenced', ${OLD}, now() + interval '1 day', '', '', ${OLD};
  insert into runs (id, status, started_at, ended_at) values ('old-procedure', 'failed', ${OLD}, ${OLD});
  insert into confirmations values ('old-procedure', 1, 'confirm', null, '', ${OLD});
  insert into tokens select id, id, 'viewer', id, '', ${OLD}, null, revoked
    from (values ('revoked', ${OLD}), ('valid', null)) given (id, revoked);`;

/** All were made long ago. Each is named, in its team or title, for how it ended. */
const DECISIONS = `
  insert into on_call_overrides (team, level, email, starts_at, ends_at, created_by)
    select team, 'primary', 'a@example.com', ${OLD}, ends_at, '' from (values
      ('ended', ${OLD}), ('just-ended', now()), ('in-force', now() + interval '1 day')) given (team, ends_at);
  insert into fall_backs (created_at, team, reasons, lifted_at) select ${OLD}, team, '[]', lifted_at
    from (values ('lifted', ${OLD}), ('just-lifted', now()), ('in-force', null)) given (team, lifted_at);
  insert into tunings (created_at, team, threshold, base, from_score, to_score, samples, wrong_before, wrong_after,
    status, decided_at) select ${OLD}, team, 'low_to_medium', 30, 30, 33, 40, 6, 2, status, decided_at from (values
      ('rejected', 'rejected', ${OLD}), ('reverted', 'reverted', ${OLD}), ('lapsed', 'lapsed', ${OLD}),
      ('just-reverted', 'reverted', now()), ('applied', 'applied', ${OLD}), ('proposed', 'proposed', null)
    ) given (team, status, decided_at);
  insert into drafts (created_at, kind, pattern_id, digest, title, text, incident_ids, status, reviewed_at)
    select ${OLD}, 'knowledge', pattern, title, title, '', '[]', status, reviewed_at from (values
      ('a', 'never-reviewed', 'superseded', null), ('a', 'superseded', 'superseded', ${OLD}),
      ('a', 'just-superseded', 'superseded', ${OLD}), ('a', 'rejected', 'rejected', ${OLD}),
      ('a', 'just-approved', 'approved', now()), ('b', 'approved', 'approved', ${OLD}),
      ('b', 'just-rejected', 'rejected', now()), ('b', 'pending', 'pending', null)
    ) given (pattern, title, status, reviewed_at);`;

/** A start sweeps at once. The webhook is there so that the owed delivery keeps its channel. */
const restartWith = (retention: object) =>
  system.restart({ webhooks: [{ ...receiver.webhook, name: 'hook' }], retention: { alerts: '1y', ...retention } });

beforeAll(async () => {
  receiver = await startWebhookReceiver();
  system = await startIsolatedServices({});
  await system.api('POST', '/webhook/generic', { labels: { alertname: 'Template', severity: 'info' } });
  await eventually(async () => (await query('select from incidents where pending is null')).length === 1);
  await system.stopServices();
  await query(insertIncidents(['gone', ...HELD]) + HOLDS + DECISIONS);
});
afterAll(() => Promise.all([system.stop(), receiver.stop()]));

const listSeeded = async (table: string, column?: string) =>
  (await listValues(table, column)).filter((value) => value !== 'INC-1' && value !== null);

it('deletes old silences, deliveries, journals and audit records, and keeps their incidents', async () => {
  await restartWith({ silences: '2d', deliveries: '2d', runs: '2d', model_calls: '2d', audit_log: '90d' });
  await eventually(async () => {
    expect(await listValues('silences', 'id')).toEqual(['in-force']);
    expect(await listSeeded('deliveries')).toEqual(['open', 'owed', 'recent']);
    expect(await listSeeded('journal', 'run_id')).toEqual(['open', 'recent', 'waiting-run']);
    expect(await listSeeded('model_calls')).toEqual(['open', 'recent']);
    expect(await listSeeded('audit_log')).toEqual(['open']);
    expect(await listValues('tokens', 'id')).toEqual(['valid']);
  });
  // Each approval keeps its run, or the executor would run it again.
  for (const table of ['incidents', 'runs']) expect(await listSeeded(table, 'id')).toEqual(['gone', ...HELD].sort());
});

it('deletes overrides, fall-backs, tunings and drafts that ended long ago, and none that is in force or waits', async () => {
  await eventually(async () => {
    expect(await listValues('on_call_overrides', 'team')).toEqual(['in-force', 'just-ended']);
    expect(await listValues('fall_backs', 'team')).toEqual(['in-force', 'just-lifted']);
    expect(await listValues('tunings', 'team')).toEqual(['applied', 'just-reverted', 'proposed']);
    expect(await listValues('drafts', 'title')).toEqual([
      'approved',
      'just-approved',
      'just-rejected',
      'just-superseded',
      'pending',
    ]);
  });
});

it('deletes a whole incident, but none that is open, recent or has anything going on', async () => {
  await restartWith({ incidents: '2d' });
  await eventually(async () => expect(await listSeeded('incidents', 'id')).toEqual(HELD.toSorted()));
  // The sweeps that follow up on a deleted incident may have run just before it went.
  await restartWith({});
  await eventually(async () => {
    expect(await listValues('tickets', 'id')).toEqual(HELD.toSorted());
    expect(await listValues('knowledge_documents', 'source')).not.toContain('gone');
  });
  const tables = await query(`select table_name as name from information_schema.columns
    where table_schema = 'public' and column_name = 'incident_id'`);
  for (const { name } of tables)
    expect([name, await listValues(name)]).toEqual([name, expect.not.arrayContaining(['gone'])]);
  expect(await query('select count(*) from incident_words')).toEqual(await query('select count(*) from incidents'));
  expect(await query("select details from audit_log where details ? 'incidents'")).toEqual([
    { details: { incidents: ['gone'] } },
  ]);
  expect((await system.api('GET', '/api/v1/incidents?limit=50')).status).toBe(200);
  expect(JSON.stringify(system.problems)).not.toContain('retention');
});

it('keeps the alerts of an incident that stays, and those of no incident, until their own limit', async () => {
  expect(await listValues('alerts', 'name')).toEqual(['Template', 'firing', 'no-incident', 'noted']);
});

it('lets only one service call each deleting function, and never for what is recent', async () => {
  const deleteIncidents = "select delete_ended_incidents('{open,recent,waiting-run}') as deleted";
  const deleteEntries = 'select delete_old_audit_entries(now(), 100) as deleted';
  for (const [service, call] of [
    ['correlate', deleteIncidents],
    ['safety-audit', deleteEntries],
  ] as const) {
    expect((await queryDatabase(system.databaseUrl(service), call)).rows).toEqual([{ deleted: 0 }]);
    await expect(queryDatabase(system.databaseUrl('console'), call)).rejects.toThrow('permission denied');
  }
  const imitation = "set dod.retention = 'on'; delete from history";
  await expect(queryDatabase(system.databaseUrl('correlate'), imitation)).rejects.toThrow('permission denied');
});
