// What people said against a diagnosis. The function `find_correction`, in the migrations, holds the rule.
import { type SQL, sql } from 'drizzle-orm';
import type { Db } from './transaction.ts';

export interface Correction {
  author: string;
  actualRootCause: string | null;
  actualResolution: string | null;
  /** Whether the latest verdict on the diagnosis is `incorrect`. */
  incorrect: boolean;
}

/** For a query on `incidents`: the correction of one of its diagnoses. Most have no feedback, and skip the call. */
export const correctionSql = (diagnosisId: SQL): SQL<Correction | null> =>
  sql`(select find_correction(incidents.id, (${diagnosisId})::bigint) from feedback where incident_id = incidents.id limit 1)`;

export const LATEST_CORRECTION_SQL = correctionSql(sql`select max(id) from diagnoses where incident_id = incidents.id`);

/** The correction of the diagnosis that `findLatestDiagnosis` gives. */
export async function findLatestCorrection(db: Db, incidentId: string): Promise<Correction | null> {
  const { rows } = await db.execute<{ correction: Correction | null }>(
    sql`select ${LATEST_CORRECTION_SQL} as correction from incidents where id = ${incidentId}`,
  );
  return rows[0]?.correction ?? null;
}

/** The corrections of an incident's diagnoses, by their ids. Null stands for having no diagnosis. */
export async function readCorrections(
  db: Db,
  incidentId: string,
  diagnosisIds: (number | null)[],
): Promise<Map<number | null, Correction & { createdAt: Date }>> {
  const { rows } = await db.execute<{ id: number | null; correction: Correction & { createdAt: string } }>(sql`
    select id::float, correction from unnest(${sql.param(diagnosisIds)}::bigint[]) id, find_correction(${incidentId}, id) correction
    where correction is not null`);
  return new Map(rows.map(({ id, correction }) => [id, { ...correction, createdAt: new Date(correction.createdAt) }]));
}
