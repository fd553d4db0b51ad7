import { type ModelDiagnosis, summarizeReport } from '@dod/investigation';
import { awaitsDiagnosisRevision } from '@dod/lifecycle';
import { emptyModelDiagnosis, mergeModelDiagnosis } from '@dod/reasoning';
import { untranslatedText } from '@dod/runtime';
import { applyIncidentSignals, lockIncident, type Tx } from '@dod/store';
import { toFixProposal } from '../diagnosis-handler.ts';
import { findPendingDiagnosis, saveDiagnoses } from '../diagnosis-store.ts';
import * as messages from '../messages.ts';

/**
 * Puts an opinion into the latest report from code, which may be newer than the one that the model began from. With
 * no opinion, or one that comes too late, the report says that the model's look was given up.
 */
export async function saveDiagnosisRevision(
  tx: Tx,
  incidentId: string,
  given: ModelDiagnosis | undefined,
): Promise<void> {
  const { language } = tx.config;
  const incident = await lockIncident(tx, incidentId);
  const byCode = await findPendingDiagnosis(tx.db, incidentId);
  if (!byCode) return;

  const whyGivenUp = incident.parentId ? messages.REVISION_LEFT_TO_PARENT_MESSAGE : messages.REVISION_ABANDONED_MESSAGE;
  const givenUp = emptyModelDiagnosis('failed', whyGivenUp[language]);
  const spent = { ...(given ?? givenUp).work, outcome: givenUp.work.outcome };
  const results = given?.observations ?? {};
  const opinion =
    given && awaitsDiagnosisRevision(incident, tx.now) ? given : { ...givenUp, work: spent, observations: results };
  const investigation = mergeModelDiagnosis(byCode, opinion);
  const { report } = investigation;
  await saveDiagnoses(tx, [{ incidentId, investigation }]);

  const byModel = report.findings[0]?.foundBy === 'model';
  // A report's sentences are already in the configured language.
  const summary = byModel ? summarizeReport(report, language) : opinion.limitations[0];
  const reason =
    opinion === given ? (summary ? untranslatedText(summary) : messages.NO_BETTER_FINDING_MESSAGE) : whyGivenUp;
  const proposal = byModel ? toFixProposal(report) : incident.proposal;
  await applyIncidentSignals(tx, { ...incident, proposal }, { type: 'revised', byModel, reason });
}
