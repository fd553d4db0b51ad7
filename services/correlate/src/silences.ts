import { randomBytes } from 'node:crypto';
import { compileMatchers } from '@dod/alerts';
import { createBatcher, DAY_MS, Refusal, text } from '@dod/runtime';
import {
  equalsAnySql,
  incidents,
  insertRows,
  runAndAuditRefusal,
  type Silence,
  type Store,
  silences,
  type Tx,
  takeAdvisoryLock,
} from '@dod/store';
import { type Principal, requireRole } from '@dod/teams';
import { eq, sql } from 'drizzle-orm';
import { RecentSilences, type SilenceRow } from './recent-silences.ts';

const LONGEST = 365 * DAY_MS;

interface NewSilence {
  by: Principal;
  matchers: string[];
  incidentId?: string;
  startsAt?: number;
  endsAt: number;
  comment: string;
}

/** Writers take turns, so that revisions commit in their order and a reader misses none. */
const lockSilences = (tx: Tx): Promise<void> => takeAdvisoryLock(tx, 'silences');

function checkSilence({ by, startsAt, endsAt, incidentId, matchers }: NewSilence, now: number): void {
  requireRole(by, 'operator', text('silence alerts', '静默告警'));
  if (endsAt <= Math.max(startsAt ?? now, now))
    throw new Refusal(
      'invalid',
      text('A silence must end in the future, and after it starts.', '静默的结束时间须在未来，且晚于开始时间。'),
    );
  if (endsAt - now > LONGEST)
    throw new Refusal('invalid', text('A silence must end within a year.', '静默须在一年内结束。'));
  if (incidentId === undefined && compileMatchers(matchers)({})) {
    throw new Refusal(
      'invalid',
      text(
        'That would silence nearly every alert. Give a matcher that needs a label, such as service="cart".',
        '这会静默几乎所有告警。请给出一个要求标签存在的匹配条件，例如 service="cart"。',
      ),
    );
  }
}

type IncidentScope = Pick<Silence, 'groupKey' | 'alertKinds'>;

async function readIncidentScopes({ db }: Tx, ids: string[]): Promise<Map<string, IncidentScope>> {
  if (ids.length === 0) return new Map();
  const alertKinds = sql<Silence['alertKinds']>`(select coalesce(json_agg(had), '[]') from (
    select name, severity from alerts where incident_id = incidents.id
    union select name, severity from past_alerts where incident_id = incidents.id) had)`;
  const rows = await db
    .select({ id: incidents.id, groupKey: incidents.groupKey, alertKinds })
    .from(incidents)
    .where(equalsAnySql(incidents.id, ids));
  return new Map(rows.map(({ id, ...scope }) => [id, scope]));
}

async function insertSilences(
  tx: Tx,
  stored: RecentSilences,
  requests: NewSilence[],
): Promise<{ silenceId: string }[]> {
  const now = tx.now.getTime();
  for (const request of requests) checkSilence(request, now);
  const scopes = await readIncidentScopes(
    tx,
    requests.flatMap(({ incidentId }) => incidentId ?? []),
  );
  await lockSilences(tx);
  await stored.refresh(tx);
  // These are kept apart, since the transaction may yet fail.
  const added = new RecentSilences();
  const rows: SilenceRow[] = [];
  const made = requests.map(({ by, startsAt = now, endsAt, incidentId = null, matchers, comment }) => {
    const scope = incidentId === null ? { groupKey: null, alertKinds: null } : scopes.get(incidentId);
    if (!scope) throw new Refusal('not_found', text(`There is no incident ${incidentId}.`, `没有事件 ${incidentId}。`));
    const id = `silence-${randomBytes(5).toString('hex')}`;
    const times = { startsAt: new Date(Math.max(startsAt, now)), endsAt: new Date(endsAt) };
    const silence = { id, matchers, incidentId, comment, ...times };
    const row = { ...silence, ...scope, createdBy: by.name, createdAt: tx.now };
    const earlier = stored.findRepeated(row) ?? added.findRepeated(row);
    if (earlier) return { silenceId: earlier.id };
    added.add(row);
    rows.push(row);
    tx.audit({
      actor: by.name,
      action: 'silence.create',
      incidentId,
      details: { ...silence, incidentId: incidentId ?? undefined },
    });
    return { silenceId: id };
  });
  await insertRows(tx.db, silences, rows);
  return made;
}

/** Returns the function that stores a silence. Those that arrive together share a transaction. */
export function createAddSilenceHandler(store: Store): (request: NewSilence) => Promise<{ silenceId: string }> {
  const recent = new RecentSilences();
  const insert = createBatcher((requests: NewSilence[]) =>
    store.transaction((tx) => insertSilences(tx, recent, requests)),
  );
  return (request) => {
    const entry = { actor: request.by.name, action: 'silence.create', incidentId: request.incidentId };
    return runAndAuditRefusal(store, entry, () => insert(request));
  };
}

export function removeSilence(
  store: Store,
  { by, silenceId }: { by: Principal; silenceId: string },
): Promise<Record<string, never>> {
  const entry = { actor: by.name, action: 'silence.end', details: { id: silenceId } };
  return runAndAuditRefusal(store, entry, () =>
    store.transaction(async (tx) => {
      requireRole(by, 'operator', text('end a silence', '结束静默'));
      await lockSilences(tx);
      const [silence] = await tx.db.select().from(silences).where(eq(silences.id, silenceId));
      if (!silence)
        throw new Refusal('not_found', text(`There is no silence ${silenceId}.`, `没有静默 ${silenceId}。`));
      if (silence.endsAt <= tx.now)
        throw new Refusal(
          'conflict',
          text(
            `The silence ended at ${silence.endsAt.toISOString()}.`,
            `此静默已于 ${silence.endsAt.toISOString()} 结束。`,
          ),
        );
      await tx.db.update(silences).set({ endsAt: tx.now, revision: sql`default` }).where(eq(silences.id, silenceId));
      tx.audit({ ...entry, incidentId: silence.incidentId });
      return {};
    }),
  );
}
