// A Postgres role for each service, and what it may do. The migration that defines `require_authority` guards single rows.
import { sql } from 'drizzle-orm';
import pg from 'pg';
import { withDatabaseConnection } from './migrate.ts';
import type { Db } from './transaction.ts';

const READ = 'select';
const APPEND = 'select, insert';
const WRITE = 'select, insert, update, delete';

/** Privileges by service. Without an entry for it, a service gets those of `others`, or else none. */
type Grants = Record<string, string>;

const writtenBy = (service: string): Grants => ({ [service]: WRITE, others: READ });

/** The tables that carry authority, or evidence of it. Every service may read and write any other. */
const GUARDED: Record<string, Grants> = {
  approvals: { 'safety-audit': APPEND, others: READ },
  confirmations: writtenBy('safety-audit'),
  decisions: writtenBy('safety-audit'),
  fall_backs: writtenBy('safety-audit'),
  // Any change of an incident can make its plan lapse.
  plans: { 'safety-audit': WRITE, others: 'select, update (status)' },
  node_commands: { ...writtenBy('safety-audit'), executor: 'select, update (status, output, updated_at)' },
  tunings: { ...writtenBy('safety-audit'), learning: APPEND },

  runs: { ...writtenBy('executor'), 'safety-audit': 'select, update' },
  // Every service holds the key to its sealed parameters.
  procedure_runs: { executor: WRITE, 'safety-audit': READ, console: READ, conversation: READ },
  journal: writtenBy('executor'),
  leases: writtenBy('executor'),
  paused_syncs: writtenBy('executor'),
  run_events: writtenBy('executor'),

  diagnoses: writtenBy('diagnose'),
  drafts: writtenBy('learning'),
  // Whoever is on duty may approve some plans in place of an admin.
  on_call_overrides: writtenBy('safety-audit'),
  tokens: { console: WRITE },
  sessions: { console: WRITE },
  audit_log: { others: APPEND },
  history: { others: APPEND },
  migrations: { others: READ },
};

/** The functions that run with the owner's privileges, and the one service that may call each. */
const PRIVILEGED_FUNCTIONS = {
  make_knowledge_vectors: 'learning',
  delete_ended_incidents: 'correlate',
  delete_old_audit_entries: 'safety-audit',
};

const LONGEST_NAME_BYTES = 63;

/** Roles belong to the whole server, so each database has its own. */
export function getPostgresRoleName(database: string, service: string): string {
  return `${database}_${service.replaceAll('-', '_')}`;
}

async function grant(db: Db, database: string, service: string, password: string): Promise<string> {
  const name = getPostgresRoleName(database, service);
  if (Buffer.byteLength(name) > LONGEST_NAME_BYTES)
    throw new Error(`The role ${name} would have too long a name. Give the database a shorter one.`);
  const role = pg.escapeIdentifier(name);
  const existing = await db.execute(sql`select from pg_roles where rolname = ${name}`);
  const tables = await db.execute<{ name: string }>(
    sql`select tablename as name from pg_tables where schemaname = 'public' and pg_has_role(tableowner, 'usage')`,
  );
  const statements = [
    `${existing.rowCount ? 'alter' : 'create'} role ${role} login password ${pg.escapeLiteral(password)}`,
    `grant connect on database ${pg.escapeIdentifier(database)} to ${role}`,
    `grant usage on schema public, reporting to ${role}`,
    `grant usage on all sequences in schema public to ${role}`,
    `grant select on all tables in schema reporting to ${role}`,
    ...Object.entries(PRIVILEGED_FUNCTIONS)
      .filter(([, caller]) => caller === service)
      .map(([privileged]) => `grant execute on function ${privileged} to ${role}`),
    // The table of vectors is the only one that is made later.
    `alter default privileges in schema public grant ${service === 'learning' ? WRITE : READ} on tables to ${role}`,
    ...tables.rows.flatMap((row) => {
      const grants = GUARDED[row.name] ?? { others: WRITE };
      const privileges = grants[service] ?? grants.others;
      const table = `public.${pg.escapeIdentifier(row.name)}`;
      return [
        `revoke all on ${table} from ${role}`,
        ...(privileges ? [`grant ${privileges} on ${table} to ${role}`] : []),
      ];
    }),
  ];
  await db.execute(sql.raw(statements.join(';')));

  const { rows } = await db.execute<{ creates: boolean; approves: boolean }>(sql`select
    has_schema_privilege(${name}, 'public', 'create') as creates,
    has_table_privilege(${name}, 'public.approvals', 'insert') as approves`);
  if (rows[0]?.approves && service !== 'safety-audit')
    throw new Error(`${name} could still create approvals. Take away its other grants and memberships, or drop it.`);
  // A function of its own making could be called by another service, with that one's privileges.
  if (rows[0]?.creates)
    throw new Error(
      `${name} could create objects. As the schema's owner, run: REVOKE CREATE ON SCHEMA public FROM PUBLIC`,
    );
  return name;
}

/** Creates or updates the roles of these services, all or none, in a migrated database. Returns their names. */
export function grantPostgresRoles(url: string, passwords: Record<string, string>): Promise<string[]> {
  return withDatabaseConnection(url, (connection) =>
    connection.transaction(async (db) => {
      await db.execute(sql`select pg_advisory_xact_lock(hashtext('dod-agent migrations'))`);
      const { rows } = await db.execute<{ database: string; able: boolean }>(sql`
        select current_database() as database, rolsuper or rolcreaterole as able from pg_roles where rolname = current_user`);
      if (!rows[0]?.able) throw new Error('The user in DATABASE_URL may not create roles. Give it CREATEROLE.');
      await db.execute(sql`revoke create on schema public from public`);
      await db.execute(sql.raw(`revoke execute on function ${Object.keys(PRIVILEGED_FUNCTIONS).join()} from public`));
      const names: string[] = [];
      for (const [service, password] of Object.entries(passwords))
        names.push(await grant(db, rows[0].database, service, password));
      return names;
    }),
  );
}
