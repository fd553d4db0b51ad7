import { loadProcedures } from '@dod/config';
import { answerFor, type Proposal } from '@dod/procedures';
import { type Incident, latestDiagnosis } from '@dod/store';
import type { Dependencies } from './dependencies.ts';
import { alertsOf } from './situation.ts';

const ALERTS_READ = 500;
const LEAST_CONFIDENCE = 0.8;

export type SopFinder = (incident: Incident) => Promise<Proposal | { refused: string } | undefined>;

/** Only a procedure that the configuration lists answers incidents, and never one in which something was written. */
export async function createSopFinder({ config, store }: Dependencies): Promise<SopFinder> {
  const skills = [...(await loadProcedures(config)).values()]
    .map(({ skill }) => skill)
    .filter(({ name, answers }) => name in config.procedures && answers.alerts.length + answers.causes.length > 0);

  return async (incident) => {
    if (skills.length === 0 || incident.writeStarted) return undefined;
    const answer = await store.transaction(async (tx) => {
      const [alerts = []] = await alertsOf(tx, [incident.id], ALERTS_READ);
      const finding = (await latestDiagnosis(tx.db, incident.id))?.findings[0];
      const cause = finding && finding.confidence >= LEAST_CONFIDENCE ? finding.cause : undefined;
      return answerFor(skills, { alerts, cause, hasFix: cause !== undefined && incident.proposal !== null });
    });
    return answer && 'name' in answer ? { kind: 'sop', actions: [], procedure: answer } : answer;
  };
}
