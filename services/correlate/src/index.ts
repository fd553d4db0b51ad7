// Turns alerts into incidents, and fires every deadline.
import { actOnIncident, alertReceived, createSilence, endSilence, requestFix } from '@dod/events';
import { createBatcher, HOUR_MS, MINUTE_MS, SECOND_MS, type StartedService } from '@dod/runtime';
import { loadInstallTime } from './backlog.ts';
import { createCorrelator } from './correlator.ts';
import { fireDeadlines } from './deadlines.ts';
import type { Dependencies } from './dependencies.ts';
import { expireAlerts } from './expiry.ts';
import { openIncidentForFix } from './fix-requests.ts';
import { reportLostHeartbeats } from './heartbeats.ts';
import { applyManualAction } from './manual-actions.ts';
import { reviewEndedSilences, reviewNewSilences, watchMutes } from './mute-review.ts';
import { createReconciler } from './reconcile.ts';
import { deleteOldAlerts } from './retention.ts';
import { createSilenceAdder, removeSilence } from './silences.ts';

/** Larger batches store a storm sooner, and a critical alert may wait for one. */
const BATCH = 5000;
const TICK_MS = SECOND_MS / 4;

export async function start(dependencies: Dependencies): Promise<StartedService> {
  const { bus, store, clock, lifetime } = dependencies;
  const correlator = createCorrelator(dependencies, await loadInstallTime(store));
  const addSilence = createSilenceAdder(store);
  const reviewNew = createBatcher((ids: string[]) => reviewNewSilences(dependencies, correlator, ids));
  const reviewEnded = createBatcher((ids: string[]) => reviewEndedSilences(dependencies, correlator, ids));
  const startedAt = clock();

  /** Like `lifetime.every`, with the pause measured by the clock. */
  function sweep(name: string, pauseMs: number, work: () => Promise<boolean | void>): void {
    let last = Number.NEGATIVE_INFINITY;
    lifetime.every(name, TICK_MS, async () => {
      const now = clock().getTime();
      if (Math.abs(now - last) < pauseMs) return false;
      last = now;
      const more = await work();
      if (more) last = Number.NEGATIVE_INFINITY;
      return more;
    });
  }

  bus.subscribe(lifetime, alertReceived, { batch: (notices) => correlator.receive(notices), size: BATCH });

  sweep('deadlines', SECOND_MS / 2, () => fireDeadlines(dependencies));
  sweep('silences', SECOND_MS, watchMutes(dependencies, correlator));
  sweep('heartbeats', SECOND_MS, () => reportLostHeartbeats(dependencies, correlator.apply, startedAt));
  sweep('expiry', MINUTE_MS, () => expireAlerts(dependencies, correlator));
  sweep('retention', HOUR_MS, () => deleteOldAlerts(dependencies, correlator));
  sweep('reconcile', MINUTE_MS, createReconciler(dependencies, correlator));

  bus.answer(lifetime, actOnIncident, (request) => applyManualAction(store, request));
  bus.answer(lifetime, requestFix, (request) => openIncidentForFix(store, request));
  bus.answer(lifetime, createSilence, async (request) => {
    const made = await addSilence(request);
    await reviewNew(made.silenceId);
    return made;
  });
  bus.answer(lifetime, endSilence, (request) =>
    removeSilence(store, request).finally(() => reviewEnded(request.silenceId)),
  );
  return {};
}
