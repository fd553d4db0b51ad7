import type { Report } from '@dod/investigation';
import type { QuestionQuery } from '@dod/questions';
import { type Text, untranslatedText } from '@dod/runtime';
import { findLatestCorrection, findLatestDiagnosis, formatCorrectionLines, type Incident } from '@dod/store';
import { describePendingPlan, formatIncidentHeadline } from './format-incidents.ts';
import { recordMessages } from './messages.ts';
import type { RecordContext } from './record-context.ts';
import { renderReportExcerpt } from './report-excerpts.ts';

/** An incident's diagnosis as it was stored, or a person's correction of it, and the plan that waits. */
export async function describeStoredDiagnosis(
  context: RecordContext,
  incident: Incident,
  intent: QuestionQuery['intent'],
): Promise<{ lines: Text[]; report: Report | undefined }> {
  const { store, language } = context;
  const report = await store.query((db) => findLatestDiagnosis(db, incident.id));
  const correction = await store.query((db) => findLatestCorrection(db, incident.id));
  const diagnosed = report
    ? renderReportExcerpt(report, intent, language).map(untranslatedText)
    : [recordMessages.notDiagnosed];
  const findings = correction ? formatCorrectionLines(correction, report?.findings[0]?.rootCause) : diagnosed;
  return {
    lines: [formatIncidentHeadline(incident), ...findings, ...(await describePendingPlan(context, incident))],
    report,
  };
}
