// Connects a procedure that runs as an incident's plan to that incident.

import { endsWithCheck, type RunState } from '@dod/procedures';
import { type Text, text } from '@dod/runtime';
import { approvals, changeIncident, type Db, findIncident, lockIncident, readSetting, type Tx } from '@dod/store';
import { eq } from 'drizzle-orm';
import type { Hold } from '../engine/run.ts';
import { pausedBy } from '../messages.ts';
import { awaitsRun } from '../plans/authority.ts';
import type { Rest } from './walk.ts';

/** Returns why the run must stop for its incident's sake, if it must. */
export async function whyUnwanted(db: Db, hold: Hold, state: RunState): Promise<Text | undefined> {
  const { runId, incidentId } = hold;
  const incident = incidentId === null ? undefined : await findIncident(db, incidentId);
  if (!incident) return undefined;
  const { id, state: status } = incident;
  if (!awaitsRun(incident, hold))
    return text(`${id} is ${status}, and no longer runs this plan.`, `${id} 的状态是 ${status}，不再执行此方案。`);
  const [approval] = await db.select().from(approvals).where(eq(approvals.planId, runId));
  const pause = approval?.unattended && state.answers === 0 ? await readSetting(db, 'pause') : undefined;
  return pause?.paused ? pausedBy(pause.by) : undefined;
}

/** A successful run verifies an incident's fix only if its last step checked a result. */
export function isVerified({ incidentId }: Hold, state: RunState, rest: Rest): boolean {
  return incidentId !== null && rest.phase === 'ended' && rest.status === 'succeeded' && endsWithCheck(state);
}

/** A confirmation is reported to the incident as a failure, so that a person learns that the run is waiting. */
export async function tellIncident(tx: Tx, hold: Hold, state: RunState, rest: Rest): Promise<void> {
  const { runId: planId, incidentId } = hold;
  const incident = incidentId === null ? undefined : await lockIncident(tx, incidentId);
  if (!incident || !awaitsRun(incident, hold)) return;
  const { name } = state.binding.skill;
  const reason =
    rest.phase === 'asked'
      ? text(
          `The procedure ${name} waits for a person. ${rest.question.text}\nAnswer with: dod resume ${planId}`,
          `流程 ${name} 正在等待人工确认。${rest.question.text}\n请用此命令答复：dod resume ${planId}`,
        )
      : text(`The procedure ${name} ended. ${rest.reason}`, `流程 ${name} 已结束。${rest.reason}`);
  const hasSucceeded = rest.phase === 'ended' && rest.status === 'succeeded';
  const outcome = isVerified(hold, state, rest) ? 'verified' : hasSucceeded ? 'contained' : 'failed';
  await changeIncident(tx, incident, { type: 'run_ended', planId, outcome, offersUndo: false, reason });
}
