import type { TeamOutcomeCounts } from '@dod/policy';
import { type Db, REOPENED_AFTER_RUN_SQL } from '@dod/store';
import { sql } from 'drizzle-orm';

/** The error rate is taken over this many of the latest incidents, so that it stays cheap to measure in a storm. */
const INCIDENTS_READ = 2000;

/** Counts the outcomes for each team, leaving out those from before its last fallback was lifted. */
export async function countTeamPlanOutcomes(
  db: Db,
  since: Date,
): Promise<(TeamOutcomeCounts & { team: string | null })[]> {
  const { rows } = await db.execute<Record<keyof TeamOutcomeCounts, number> & { team: string | null }>(sql`
    with cases (team, at, kind, bad, escalated) as (
      select (select decision ->> 'team' from decisions where incident_id = runs.incident_id and plan_id = runs.plan_id limit 1),
        runs.ended_at, 'change', runs.status = 'failed' or ${REOPENED_AFTER_RUN_SQL},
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
