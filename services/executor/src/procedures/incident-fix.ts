// Connects a procedure that runs as an incident's plan to that incident.

import { endsWithCheck, type RunState, runMessages } from '@dod/procedures';
import { type Text, text } from '@dod/runtime';
import { applyIncidentSignals, approvals, type Db, findIncident, lockIncident, readSetting, type Tx } from '@dod/store';
import { eq } from 'drizzle-orm';
import { waitForAlertsToClear } from '../alerts/wait-for-alerts-to-clear.ts';
import { isIncidentWaitingForRun } from '../engine/incident-waiting.ts';
import type { RunLease } from '../engine/types.ts';
import { autonomyPausedByMessage } from '../messages.ts';
import { type ActiveProcedureRun, findWhoCancelled, type RunStopRecord } from './active-run.ts';

/** Returns why the run must stop for its incident's sake, if it must. */
export async function findIncidentStopReason(db: Db, lease: RunLease, state: RunState): Promise<Text | undefined> {
  const { runId, incidentId } = lease;
  const incident = incidentId === null ? undefined : await findIncident(db, incidentId);
  if (!incident) return undefined;
  const { id, state: status } = incident;
  if (!isIncidentWaitingForRun(incident, lease))
    return text(`${id} is ${status}, and no longer runs this plan.`, `${id} 的状态是 ${status}，不再执行此方案。`);
  const [approval] = await db.select().from(approvals).where(eq(approvals.planId, runId));
  const pause = approval?.unattended && state.answers === 0 ? await readSetting(db, 'pause') : undefined;
  return pause?.paused ? autonomyPausedByMessage(pause.by) : undefined;
}

/** How a run stops, and whether that verifies its incident's fix. */
export interface RunStopWithVerification {
  runStop: RunStopRecord;
  isVerified: boolean;
}

/** A successful run verifies an incident's fix only if its last step checked a result, and then the alerts clear. */
export async function verifyProcedureFix(
  { context, lease, journal }: ActiveProcedureRun,
  runStop: RunStopRecord,
): Promise<RunStopWithVerification> {
  const { state } = journal;
  const { language } = state.binding;
  if (lease.incidentId === null || runStop.phase !== 'ended' || runStop.status !== 'succeeded' || !endsWithCheck(state))
    return { runStop, isVerified: false };
  await journal.commit();
  const { status, reason } = await waitForAlertsToClear(context, lease, async () => {
    const by = await findWhoCancelled(context, lease.runId);
    return by === null ? [] : { status: 'cancelled', reason: runMessages.stoppedBy(by) };
  });
  const said = context.redact(reason[language]);
  const ended: RunStopRecord =
    status === 'failed' ? { ...runStop, status, reason: said } : { ...runStop, reason: `${runStop.reason} ${said}` };
  return { runStop: ended, isVerified: status === 'verified' };
}

/** A confirmation is reported to the incident as a failure, so that a person learns that the run is waiting. */
export async function reportRunToIncident(
  tx: Tx,
  lease: RunLease,
  state: RunState,
  { runStop, isVerified }: RunStopWithVerification,
): Promise<void> {
  const { runId: planId, incidentId } = lease;
  const incident = incidentId === null ? undefined : await lockIncident(tx, incidentId);
  if (!incident || !isIncidentWaitingForRun(incident, lease)) return;
  const { name } = state.binding.skill;
  const reason =
    runStop.phase === 'asked'
      ? text(
          `The procedure ${name} waits for a person. ${runStop.question.text}\nAnswer with: dod resume ${planId}`,
          `流程 ${name} 正在等待人工确认。${runStop.question.text}\n请用此命令答复：dod resume ${planId}`,
        )
      : text(`The procedure ${name} ended. ${runStop.reason}`, `流程 ${name} 已结束。${runStop.reason}`);
  const hasSucceeded = runStop.phase === 'ended' && runStop.status === 'succeeded';
  const outcome = isVerified ? 'verified' : hasSucceeded ? 'contained' : 'failed';
  await applyIncidentSignals(tx, incident, { type: 'run_ended', planId, outcome, offersUndo: false, reason });
}
