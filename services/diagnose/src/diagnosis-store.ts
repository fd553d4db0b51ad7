// Diagnoses as rows, with the observations that they quote and the results of a model's tool calls.
import { type Report, withReportSummary } from '@dod/investigation';
import type { RuleBasedDiagnosis } from '@dod/reasoning';
import { type Db, diagnoses, findLatestDiagnosisRow, insertRows, observations, type Tx } from '@dod/store';
import { eq } from 'drizzle-orm';

/** Inserts one diagnosis for each incident, with its observations. */
export async function saveDiagnoses(
  { db, now, config }: Tx,
  made: { incidentId: string; investigation: RuleBasedDiagnosis }[],
): Promise<void> {
  if (made.length === 0) return;
  const saved = await db
    .insert(diagnoses)
    .values(
      made.map(({ incidentId, investigation: { report } }) => ({
        incidentId,
        createdAt: now,
        report: withReportSummary(report, config.language),
      })),
    )
    .returning({ id: diagnoses.id, incidentId: diagnoses.incidentId });
  const rows = saved.flatMap(({ id, incidentId }) => {
    const texts = made.find((one) => one.incidentId === incidentId)?.investigation.observations ?? {};
    return Object.entries(texts).map(([source, text]) => ({ diagnosisId: id, source, text }));
  });
  await insertRows(db, observations, rows);
}

const isPending = (report: Report): boolean => report.model?.outcome === 'pending';

/** The incident's diagnosis, if it is still waiting for a model. */
export async function findPendingDiagnosis(db: Db, incidentId: string): Promise<RuleBasedDiagnosis | undefined> {
  const latest = await findLatestDiagnosisRow(db, incidentId);
  if (!latest || !isPending(latest.report)) return undefined;
  const texts = await db.select().from(observations).where(eq(observations.diagnosisId, latest.id));
  return { report: latest.report, observations: Object.fromEntries(texts.map(({ source, text }) => [source, text])) };
}
