import type { IncidentOnRecord, IncidentQuery } from '@dod/lifecycle';
import { and, desc, eq, gte, inArray, ne, type SQL, sql } from 'drizzle-orm';
import { alerts, diagnoses, feedback, incidents, pastAlerts } from './schema/index.ts';
import type { Db } from './transaction.ts';

/** A search reads only the latest incidents that fit, so that it costs no more as the table grows. */
const SEARCHED = 5000;

const hadAlert = (name: string): SQL =>
  sql`${incidents.id} in (select incident_id from ${alerts} where name = ${name} union all select incident_id from ${pastAlerts} where name = ${name})`;

function filterOf({ clusters, namespace, workload, alertName, since, hasEnded, like }: IncidentQuery): SQL | undefined {
  return and(
    clusters && inArray(incidents.cluster, clusters),
    namespace ? eq(incidents.namespace, namespace) : undefined,
    workload ? sql`${incidents.subject} ->> 'name' = ${workload}` : undefined,
    alertName ? hadAlert(alertName) : undefined,
    since && gte(incidents.createdAt, since),
    hasEnded ? inArray(incidents.state, ['RESOLVED', 'CLOSED']) : undefined,
    like && ne(incidents.id, like.id),
  );
}

/** The most alike first, and among equals the latest. */
export function searchIncidents(db: Db, query: IncidentQuery): Promise<IncidentOnRecord[]> {
  const { words = [], like, limit } = query;
  const candidates = db
    .select({ id: incidents.id })
    .from(incidents)
    .where(filterOf(query))
    .orderBy(desc(incidents.number))
    .limit(SEARCHED);
  const found = db
    .select({ diagnosed: sql<string | null>`${diagnoses.report} #>> '{findings,0,rootCause}'`.as('diagnosed') })
    .from(diagnoses)
    .where(eq(diagnoses.incidentId, incidents.id))
    .orderBy(desc(diagnoses.id))
    .limit(1)
    .as('found');
  const said = db
    .select()
    .from(feedback)
    .where(eq(feedback.incidentId, incidents.id))
    .orderBy(desc(feedback.id))
    .limit(1)
    .as('said');
  const text = sql`lower(concat_ws(' ', ${incidents.title}, ${incidents.groupKey}, ${found.diagnosed}, ${said.actualRootCause}, ${said.actualResolution}))`;
  const likenesses = [
    ...words.map((word) => sql`(strpos(${text}, lower(${word})) > 0)::int`),
    ...(like ? [sql`2 * (${incidents.groupKey} = ${like.groupKey})::int`] : []),
    ...(like?.labels.alertname ? [sql`(${hadAlert(like.labels.alertname)})::int`] : []),
  ];
  const likeness = likenesses.length > 0 ? sql.join(likenesses, sql` + `) : undefined;
  const { id, title, state, cluster, createdAt, endedAt, resolution } = incidents;
  const { verdict, actualRootCause, actualResolution } = said;
  return db
    .select({
      id,
      title,
      state,
      cluster,
      createdAt,
      endedAt,
      resolution,
      diagnosed: found.diagnosed,
      verdict,
      actualRootCause,
      actualResolution,
    })
    .from(incidents)
    .leftJoinLateral(found, sql`true`)
    .leftJoinLateral(said, sql`true`)
    .where(and(inArray(id, candidates), likeness && sql`${likeness} > 0`))
    .orderBy(...(likeness ? [desc(likeness)] : []), desc(incidents.number))
    .limit(limit);
}
