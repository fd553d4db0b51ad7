// What a procedure that is an incident's plan owes that incident.
import { endsWithCheck, type RunState } from '@dod/procedures';
import { approvals, changeIncident, type Db, findIncident, lockIncident, readSetting, type Tx } from '@dod/store';
import { eq } from 'drizzle-orm';
import type { Hold } from '../engine/run.ts';
import { awaitsRun } from '../plans/authority.ts';
import type { Rest } from './walk.ts';

/** Why the incident no longer wants its run to go on, if it does not. */
export async function whyUnwanted(db: Db, hold: Hold, state: RunState): Promise<string | undefined> {
  const { runId, incidentId } = hold;
  const incident = incidentId === null ? undefined : await findIncident(db, incidentId);
  if (!incident) return undefined;
  if (!awaitsRun(incident, hold)) return `${incident.id} is ${incident.state}, and no longer runs this plan.`;
  const [approval] = await db.select().from(approvals).where(eq(approvals.planId, runId));
  const pause = approval?.unattended && state.answers === 0 ? await readSetting(db, 'pause') : undefined;
  return pause?.paused ? `${pause.by} paused unattended changes.` : undefined;
}

/** Steps that all went well cure an incident only if the last one checked something. */
export function isVerified({ incidentId }: Hold, state: RunState, rest: Rest): boolean {
  return incidentId !== null && rest.phase === 'ended' && rest.status === 'succeeded' && endsWithCheck(state);
}

/** A question goes to a person as a failure does, so that a run never waits unseen. */
export async function tellIncident(tx: Tx, hold: Hold, state: RunState, rest: Rest): Promise<void> {
  const { runId: planId, incidentId } = hold;
  const incident = incidentId === null ? undefined : await lockIncident(tx, incidentId);
  if (!incident || !awaitsRun(incident, hold)) return;
  const { name } = state.binding.skill;
  const reason =
    rest.phase === 'asked'
      ? `The procedure ${name} waits for a person. ${rest.question.text}\nAnswer with: dod resume ${planId}`
      : `The procedure ${name} ended. ${rest.reason}`;
  const hasSucceeded = rest.phase === 'ended' && rest.status === 'succeeded';
  const outcome = isVerified(hold, state, rest) ? 'verified' : hasSucceeded ? 'contained' : 'failed';
  await changeIncident(tx, incident, { type: 'run_ended', planId, outcome, offersUndo: false, reason });
}
