import { isLearningEnabled, loadProcedures } from '@dod/config';
import { MIN_CONFIDENCE_FOR_PLAN } from '@dod/policy';
import { type FixProposal, selectProcedureForIncident } from '@dod/procedures';
import { SECOND_MS, type Text } from '@dod/runtime';
import { findLatestDiagnosis, getIncidentPatternId, type Incident, learnedSopName, listApprovedSops } from '@dod/store';
import type { Dependencies } from './dependencies.ts';
import { readIncidentAlerts } from './policy-decision-input.ts';

export type SopFinder = (incident: Incident) => Promise<FixProposal | { refused: Text } | undefined>;

/** Only a procedure that the configuration lists answers incidents, and never one in which something was written. */
async function createConfiguredFinder({ config, store }: Dependencies): Promise<SopFinder> {
  const procedures = Object.keys(config.procedures).length > 0 ? (await loadProcedures(config)).values() : [];
  const skills = [...procedures]
    .map(({ skill }) => skill)
    .filter(({ name, answers }) => name in config.procedures && answers.alerts.length + answers.causes.length > 0);

  return async (incident) => {
    if (skills.length === 0 || incident.writeStarted) return undefined;
    const answer = await store.transaction(async (tx) => {
      const [alerts = []] = await readIncidentAlerts(tx, [incident.id]);
      const finding = (await findLatestDiagnosis(tx.db, incident.id))?.findings[0];
      const cause = finding && finding.confidence >= MIN_CONFIDENCE_FOR_PLAN ? finding.cause : undefined;
      return selectProcedureForIncident(skills, {
        alerts,
        cause,
        hasFix: cause !== undefined && incident.proposal !== null,
      });
    });
    return answer && 'name' in answer ? { kind: 'sop', actions: [], procedure: answer } : answer;
  };
}

/** Looks for a configured procedure, then for an approved SOP of the incident's pattern. The SOPs are cached for storms. */
export async function createSopFinder(dependencies: Dependencies): Promise<SopFinder> {
  const { config, store, lifetime } = dependencies;
  const findConfigured = await createConfiguredFinder(dependencies);
  let patterns = new Set<string>();
  if (isLearningEnabled(config, 'drafts'))
    lifetime.every('learned SOPs', 2 * SECOND_MS, async () => {
      patterns = new Set((await store.query(listApprovedSops)).map(({ patternId }) => patternId));
    });

  return async (incident) => {
    const configured = await findConfigured(incident);
    if (configured || patterns.size === 0 || incident.writeStarted) return configured;
    const pattern = getIncidentPatternId(incident);
    return patterns.has(pattern)
      ? { kind: 'sop', actions: [], procedure: { name: learnedSopName(pattern), params: {} } }
      : undefined;
  };
}
