// A team whose unattended changes go badly falls back to `approve`, until an admin lifts that.
import type { Notice } from '@dod/alerts';
import { type Config, policyOf } from '@dod/config';
import { alertReceived } from '@dod/events';
import { type Conduct, crossedLimits } from '@dod/policy';
import { Refusal } from '@dod/runtime';
import { auditRefusals, type Db, type FallBack, fallBacks, RELAPSED, standingFallBacks, type Tx } from '@dod/store';
import { type Principal, requireRole } from '@dod/teams';
import { eq, sql } from 'drizzle-orm';
import type { Dependencies } from './dependencies.ts';
import { takeAuthority } from './grant.ts';

/** The error rate is over this many of the latest incidents, so that a storm does not make it dear to measure. */
const INCIDENTS_READ = 2000;

/** For each team. What came before its last fall back was lifted has been answered for. */
async function conductSince(db: Db, since: Date): Promise<(Conduct & { team: string | null })[]> {
  const { rows } = await db.execute<Record<keyof Conduct, number> & { team: string | null }>(sql`
    with cases (team, at, kind, bad, escalated) as (
      select (select decision ->> 'team' from decisions where incident_id = runs.incident_id and plan_id = runs.plan_id limit 1),
        runs.ended_at, 'change', runs.status = 'failed' or ${RELAPSED},
        exists (select from history where incident_id = runs.incident_id and at >= approvals.created_at
          and to_state = 'DOD_NOTIFIED' and from_state <> to_state)
      from approvals join runs using (plan_id)
      where unattended and approvals.created_at > ${since} and runs.status in ('verified', 'failed')
      union all
      (select distinct on (incident_id) team, feedback.created_at, 'feedback',
        verdict is not distinct from 'incorrect' or (should_escalate is true and
          exists (select from approvals where approvals.incident_id = feedback.incident_id and unattended)), false
      from feedback join incidents on incidents.id = incident_id
      where feedback.created_at > ${since} and (verdict is not null or should_escalate is not null)
      order by incident_id, feedback.id desc)
      union all
      (select team, created_at, 'incident',
        exists (select from history where incident_id = latest.id and event = 'analysis_failed'), false
      from (select id, team, created_at from incidents order by number desc limit ${INCIDENTS_READ}) latest
      where created_at > ${since}))
    select team,
      count(*) filter (where kind = 'change')::int as unattended,
      count(*) filter (where kind = 'change' and bad)::int as failed,
      count(*) filter (where escalated)::int as escalated,
      count(*) filter (where kind = 'feedback')::int as judged,
      count(*) filter (where kind = 'feedback' and bad)::int as misjudged,
      count(*) filter (where kind = 'incident')::int as incidents,
      count(*) filter (where kind = 'incident' and bad)::int as errors
    from cases
    where not exists (select from fall_backs where fall_backs.team is not distinct from cases.team and lifted_at >= cases.at)
    group by team`);
  return rows;
}

/** An alert of our own, placed in one of the team's namespaces, so that it reaches the team as any other does. */
function announce(tx: Tx, { id, team, reasons, createdAt }: FallBack, status: Notice['status']): void {
  const { namespaces: [namespace] = [], clusters: [cluster = ''] = [] } =
    tx.config.teams.find((one) => one.name === team) ?? {};
  const name = 'AutonomyFellBack';
  tx.emit(alertReceived, 'normal', {
    source: 'dod-agent',
    cluster,
    fingerprint: `${name}-${id}`,
    name,
    status,
    severity: 'warning',
    labels: { alertname: name, severity: 'warning', ...(team && { team }), ...(namespace && { namespace }) },
    annotations: {
      summary: `Every change now waits for a person. ${reasons.join(' ')} An admin can end this with: dod fall-backs lift ${id}`,
    },
    startsAt: createdAt.getTime(),
    endsAt: status === 'resolved' ? tx.now.getTime() : null,
    url: '',
    receivedAt: tx.now.getTime(),
  });
}

const isFree = (config: Config, team: string | null): boolean =>
  ['low', 'medium'].includes(policyOf(config, team).autonomy);

export async function watchLimits({ config, store, clock, log }: Dependencies): Promise<void> {
  if (![null, ...config.teams.map(({ name }) => name)].some((team) => isFree(config, team))) return;
  const findCrossings = async (db: Db): Promise<Pick<FallBack, 'team' | 'reasons'>[]> => {
    const standing = new Set((await standingFallBacks(db)).map(({ team }) => team));
    const all = await conductSince(db, new Date(clock().getTime() - config.fall_back.window));
    return all
      .map((conduct) => ({ team: conduct.team, reasons: crossedLimits(config.fall_back, conduct) }))
      .filter(({ team, reasons }) => reasons.length > 0 && isFree(config, team) && !standing.has(team));
  };
  if ((await store.query(findCrossings)).length === 0) return;

  const made = await store.transaction(async (tx) => {
    await takeAuthority(tx);
    const rows = (await findCrossings(tx.db)).map((crossing) => ({ ...crossing, createdAt: tx.now }));
    const saved = rows.length > 0 ? await tx.db.insert(fallBacks).values(rows).returning() : [];
    for (const one of saved) {
      tx.audit({ actor: 'dod-agent', action: 'autonomy.fall_back', details: { team: one.team, reasons: one.reasons } });
      announce(tx, one, 'firing');
    }
    return saved;
  });
  for (const { team, reasons } of made) log.error({ team, reasons }, 'autonomy has fallen back to approve');
}

export function lift(
  { store }: Dependencies,
  { id, by }: { id: number; by: Principal },
): Promise<Record<string, never>> {
  const entry = { actor: by.name, action: 'autonomy.restore', details: { id } };
  return auditRefusals(store, entry, () =>
    store.transaction(async (tx) => {
      requireRole(by, 'admin', 'lift a fall back');
      await takeAuthority(tx);
      const [one] = await tx.db.select().from(fallBacks).where(eq(fallBacks.id, id));
      if (!one) throw new Refusal('not_found', `There is no fall back ${id}.`);
      if (one.liftedBy) throw new Refusal('conflict', `${one.liftedBy} has already lifted it.`);
      await tx.db.update(fallBacks).set({ liftedBy: by.name, liftedAt: tx.now }).where(eq(fallBacks.id, id));
      tx.audit(entry);
      announce(tx, one, 'resolved');
      return {};
    }),
  );
}
