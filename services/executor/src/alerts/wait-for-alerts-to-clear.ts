// The last check of every fix, by a plan or a procedure: it is verified only once its alerts have cleared.
import { setTimeout as sleep } from 'node:timers/promises';
import { formatDuration, joinSentences, SECOND_MS, type Text, text } from '@dod/runtime';
import { applyIncidentSignals, findIncident, type Incident, lockIncident, runs } from '@dod/store';
import { eq } from 'drizzle-orm';
import type { TargetHealth } from '../engine/action-step.ts';
import { INCIDENT_MOVED_ON_RESULT, isIncidentWaitingForRun } from '../engine/incident-waiting.ts';
import { releaseTargetLeases } from '../engine/leases.ts';
import { type EngineContext, HEALTH_POLL_INTERVAL_MS, type RunLease, type RunResult } from '../engine/types.ts';
import { findFailedHealthResult } from '../engine/verification.ts';
import { type AlertClearStatus, createAlertClearanceChecker } from './check-alerts-cleared.ts';

/** Prometheus and the cluster are asked this often, and also whenever the number of firing alerts changes. */
const CHECK_EVERY = 5 * SECOND_MS;
const NAMES_SHOWN = 3;
const WAITING = text('Applied, waiting for the alert to clear.', '已执行，等待告警消除。');

function listNames(standings: AlertClearStatus[]): string {
  const names = [...new Set(standings.map(({ name }) => name))];
  return names.slice(0, NAMES_SHOWN).join(', ') + (names.length > NAMES_SHOWN ? ', …' : '');
}

function describeCleared(standings: AlertClearStatus[]): Text {
  if (standings.length === 0) return text('No alert is firing.', '没有告警在触发。');
  const names = listNames(standings);
  const has = standings.every(({ name }) => name === standings[0]?.name) ? 'has' : 'have';
  return standings.some(({ isFiring }) => isFiring)
    ? text(`Prometheus shows that ${names} ${has} cleared.`, `Prometheus 显示 ${names} 已消除。`)
    : text(`${names} ${has} resolved.`, `${names} 已结束。`);
}

function describeUncleared(holding: AlertClearStatus[], waited: number): Text {
  const [names, time] = [listNames(holding), formatDuration(waited)];
  return joinSentences(
    text(
      `The change was applied, and ${names} had not cleared after ${time}.`,
      `变更已执行，但 ${time} 后 ${names} 仍未消除。`,
    ),
    holding.some(({ isEvaluated }) => isEvaluated)
      ? text('Its expression is still true in Prometheus.', '其表达式在 Prometheus 中仍然成立。')
      : text('No resolve has come for it.', '未收到其恢复通知。'),
  );
}

/** Tells people of the wait, and frees the targets for other runs. Returns the time by which the alerts must clear. */
async function beginWait(
  { store, config }: EngineContext,
  lease: RunLease,
  { id }: Incident,
  lag: number,
): Promise<Date> {
  return store.transaction(async (tx) => {
    await tx.db.update(runs).set({ reason: WAITING[config.language] }).where(eq(runs.id, lease.runId));
    await releaseTargetLeases(tx, lease);
    const incident = await lockIncident(tx, id);
    if (incident.clearBy) return incident.clearBy;
    const clearBy = new Date(tx.now.getTime() + lag + config.verification.timeout);
    await applyIncidentSignals(tx, incident, { type: 'fix_applied', planId: lease.runId, clearBy });
    return clearBy;
  });
}

/** `checkTargets` gives the health of what was changed, which must hold meanwhile. It may end the wait by giving a result. */
export async function waitForAlertsToClear(
  engine: EngineContext,
  lease: RunLease,
  checkTargets: () => Promise<TargetHealth[] | RunResult>,
): Promise<RunResult> {
  const { store, clock, config, signal } = engine;
  let checkAlerts: ReturnType<typeof createAlertClearanceChecker> | undefined;
  let clearBy: Date | undefined;
  let clearSince: number | undefined;
  for (let last = { at: -Infinity, firing: 0 }; ; await sleep(HEALTH_POLL_INTERVAL_MS, undefined, { signal })) {
    const incident = await store.query((db) => findIncident(db, lease.incidentId ?? ''));
    if (!incident || !isIncidentWaitingForRun(incident, lease)) return INCIDENT_MOVED_ON_RESULT;
    const now = clock().getTime();
    if (now - last.at < CHECK_EVERY && incident.firingCount === last.firing) continue;
    last = { at: now, firing: incident.firingCount };

    checkAlerts ??= createAlertClearanceChecker(engine, incident, lease);
    const [standings, healths] = await Promise.all([checkAlerts(), checkTargets()]);
    if (!Array.isArray(healths)) return healths;
    const failure = findFailedHealthResult(healths);
    if (failure) return failure;
    const holding = standings.filter(({ holds }) => holds);
    const unhealthy = healths.find(({ state }) => state !== 'healthy');
    clearSince = holding.length > 0 || unhealthy ? undefined : (clearSince ?? now);
    // An expression is also false for a moment while new pods have no samples yet.
    const stableFor = standings.some(({ isEvaluated }) => isEvaluated) ? config.verification.stable_for : 0;
    if (clearSince !== undefined && now - clearSince >= stableFor)
      return { status: 'verified', reason: describeCleared(standings) };

    clearBy ??= await beginWait(engine, lease, incident, Math.max(0, ...standings.map(({ lag }) => lag)));
    if (clearSince !== undefined || now < clearBy.getTime()) continue;
    const reason =
      unhealthy && holding.length === 0
        ? unhealthy.reason
        : describeUncleared(holding, now - lease.startedAt.getTime());
    return { status: 'failed', reason };
  }
}
