// Past incidents: what they were, what was found, what people said, and what fixed them.
import { findServiceName } from '@dod/alerts';
import type { Finding } from '@dod/investigation';
import type { IncidentQuery, IncidentRecord } from '@dod/lifecycle';
import { type IncidentTraits, MIN_CONFIDENCE_FOR_PLAN } from '@dod/policy';
import type { FixProposal } from '@dod/procedures';
import { and, desc, gte, inArray, isNotNull, type SQL, sql } from 'drizzle-orm';
import { equalsAnySql } from './bulk-statements.ts';
import { correctionSql } from './corrections.ts';
import { alerts, type Incident, incidents, pastAlerts } from './schema/index.ts';
import type { Db } from './transaction.ts';

/** A search reads only the latest incidents that fit, so that it costs no more as the table grows. */
const MAX_SEARCHED = 5000;

export interface PastIncident extends IncidentRecord, Pick<Incident, 'number' | 'team'> {
  traits: IncidentTraits;
  /** The plan whose run was verified, unless the incident reopened after it. */
  fixedBy: FixProposal | null;
  /** The reason that a person gave on resolving it. */
  closingNote: string | null;
}

export type IncidentTraitFields = Pick<Incident, 'id' | 'cluster' | 'namespace' | 'groupKey' | 'subject' | 'labels'>;

export function getIncidentTraits(
  incident: IncidentTraitFields,
  finding?: (Pick<Finding, 'cause' | 'rootCause'> & { confidence?: number }) | null,
): IncidentTraits {
  const { cluster, namespace, groupKey, subject, labels } = incident;
  const name = subject?.name ?? findServiceName(labels) ?? groupKey;
  const { cause = null, rootCause = null, confidence = 1 } = finding ?? {};
  const guess = confidence < MIN_CONFIDENCE_FOR_PLAN && { isGuess: true };
  return { cluster, namespace, name, alertName: labels.alertname ?? groupKey, cause, rootCause, ...guess };
}

/**
 * For a query on `incidents`: the clauses that select its diagnosis. That is the latest, but once the incident has
 * ended, a look at a system that had already recovered does not replace the cause that was found before.
 */
const FROM_DIAGNOSIS = sql.raw(`from diagnoses where incident_id = incidents.id order by
  incidents.ended_at is not null and coalesce(report #>> '{findings,0,cause}', 'unknown') <> 'unknown' desc, id desc limit 1`);

export const DIAGNOSIS_ID_SQL = sql<number | null>`(select id::float ${FROM_DIAGNOSIS})`;

/** For a query on `incidents`: a field of the first finding of its diagnosis. */
export const firstFindingFieldSql = (field: 'cause' | 'rootCause'): SQL<string | null> =>
  sql`(select report #>> '{findings,0,${sql.raw(field)}}' ${FROM_DIAGNOSIS})`;

/** Feedback may come in several entries, so each field takes the latest value that anyone gave. */
const latestFeedback = (column: string): SQL<string | null> =>
  sql.raw(
    `(select ${column} from feedback where incident_id = incidents.id and ${column} is not null order by id desc limit 1)`,
  ) as SQL<string | null>;

const CORRECTION_SQL = correctionSql(DIAGNOSIS_ID_SQL);

const unlessIncorrect = (diagnosed: SQL): SQL<string | null> =>
  sql`case when (${CORRECTION_SQL} ->> 'incorrect')::boolean then null else ${diagnosed} end`;

/** For a query on `incidents`: the cause to state. A person's comes first, and an incorrect diagnosis is left out. */
export const STATED_CAUSE_COLUMNS = {
  cause: unlessIncorrect(firstFindingFieldSql('cause')),
  rootCause: sql<
    string | null
  >`coalesce(${CORRECTION_SQL} ->> 'actualRootCause', ${unlessIncorrect(firstFindingFieldSql('rootCause'))})`,
};

const CAUSE_AND_FIX_COLUMNS = {
  diagnosed: firstFindingFieldSql('rootCause'),
  actualRootCause: latestFeedback('actual_root_cause'),
  actualResolution: latestFeedback('actual_resolution'),
  closingNote: sql<string | null>`(select substring(reason from ' resolved it: (.+)') from history
    where incident_id = incidents.id and event = 'resolve' order by version desc limit 1)`,
};

/** A condition on a row of `runs`: its incident reopened after the run ended. */
export const REOPENED_AFTER_RUN_SQL = sql`exists (select from history
  where history.incident_id = runs.incident_id and event = 'reopen' and at >= runs.ended_at)`;

/** Reads only what is needed to compare incidents, which is far less than the whole record. */
export async function readIncidentTraits(
  db: Db,
  ids: string[],
): Promise<{ id: string; number: number; isSolved: boolean; traits: IncidentTraits }[]> {
  if (ids.length === 0) return [];
  const { rows } = await db.execute<
    Pick<IncidentTraitFields, keyof IncidentTraitFields> & {
      number: number;
      isSolved: boolean;
      cause: string | null;
      rootCause: string;
      confidence: number;
    }
  >(sql`
    select id, number::float, cluster, namespace, group_key as "groupKey", subject, found.*,
      jsonb_strip_nulls(jsonb_build_object('alertname', labels -> 'alertname', 'service', labels -> 'service')) as labels,
      resolution in ('verified', 'person') as "isSolved"
    from incidents left join lateral (
      select report #>> '{findings,0,cause}' as cause, report #>> '{findings,0,rootCause}' as "rootCause",
        (report #>> '{findings,0,confidence}')::float as confidence
      ${FROM_DIAGNOSIS}) found on true
    where ${equalsAnySql(incidents.id, ids)}`);
  return rows.map(({ number, isSolved, cause, rootCause, confidence, ...incident }) => ({
    id: incident.id,
    number,
    isSolved,
    traits: getIncidentTraits(incident, cause === null ? null : { cause, rootCause, confidence }),
  }));
}

export async function readPastIncidents(db: Db, ids: string[]): Promise<PastIncident[]> {
  if (ids.length === 0) return [];
  const { id, number, title, state, cluster, team, createdAt, endedAt, resolution } = incidents;
  const rows = await db
    .select({
      id,
      number,
      title,
      state,
      cluster,
      team,
      createdAt,
      endedAt,
      resolution,
      ...CAUSE_AND_FIX_COLUMNS,
      namespace: incidents.namespace,
      groupKey: incidents.groupKey,
      subject: incidents.subject,
      labels: incidents.labels,
      cause: firstFindingFieldSql('cause'),
      verdict: latestFeedback('verdict'),
      fixedBy: sql<FixProposal | null>`(select to_jsonb(plans) - '{id,incident_id,created_at,cluster,previews,hash,status,fault}'::text[]
        from runs join plans on plans.id = runs.plan_id
        where runs.incident_id = incidents.id and runs.status = 'verified' and plans.kind <> 'undo'
          and incidents.resolution = 'verified' and not ${REOPENED_AFTER_RUN_SQL} order by runs.started_at desc limit 1)`,
    })
    .from(incidents)
    .where(equalsAnySql(id, ids));
  const byId = new Map(
    rows.map((row) => {
      const { namespace: _namespace, groupKey: _groupKey, subject: _subject, labels: _labels, cause, ...record } = row;
      const finding = cause === null ? null : { cause, rootCause: row.diagnosed ?? '' };
      return [row.id, { ...record, traits: getIncidentTraits(row, finding) }];
    }),
  );
  return ids.flatMap((one) => byId.get(one) ?? []);
}

const hadAlert = (name: string): SQL =>
  sql`${incidents.id} in (select incident_id from ${alerts} where name = ${name} union all select incident_id from ${pastAlerts} where name = ${name})`;

function buildFilter({ clusters, namespace, workload, alertName, since, hasEnded }: IncidentQuery): SQL | undefined {
  return and(
    clusters && inArray(incidents.cluster, clusters),
    namespace ? sql`${incidents.namespace} = ${namespace}` : undefined,
    workload ? sql`${incidents.subject} ->> 'name' = ${workload}` : undefined,
    alertName ? hadAlert(alertName) : undefined,
    since && gte(incidents.createdAt, since),
    hasEnded ? isNotNull(incidents.endedAt) : undefined,
  );
}

/** Those that hold the most of the words first, and among equals the latest. */
export async function queryPastIncidents(db: Db, query: IncidentQuery): Promise<PastIncident[]> {
  const { words = [], limit } = query;
  const candidates = db
    .select({ id: incidents.id })
    .from(incidents)
    .where(buildFilter(query))
    .orderBy(desc(incidents.number))
    .limit(words.length > 0 ? MAX_SEARCHED : limit);
  const text = sql`lower(concat_ws(' ', title, group_key, ${sql.join(Object.values(CAUSE_AND_FIX_COLUMNS), sql`, `)}))`;
  const hits = [sql`0::int`, ...words.map((word) => sql`(strpos(text, lower(${word})) > 0)::int`)];
  const { rows } = await db.execute<{ id: string }>(sql`
    with told as materialized (select id, number, ${text} as text from incidents where id in ${candidates})
    select id from told, lateral (select ${sql.join(hits, sql` + `)} as hits) counted
    where hits >= ${Math.min(1, words.length)} order by hits desc, number desc limit ${limit}`);
  return readPastIncidents(
    db,
    rows.map(({ id }) => id),
  );
}
