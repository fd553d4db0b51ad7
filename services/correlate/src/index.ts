// Turns alerts into incidents, and fires every deadline.
import {
  actOnIncidentRequest,
  alertReceivedTask,
  createSilenceRequest,
  endSilenceRequest,
  fixTargetRequest,
} from '@dod/events';
import { createBatcher, HOUR_MS, MINUTE_MS, SECOND_MS, type StartedService } from '@dod/runtime';
import { expireAlerts } from './alert-expiry.ts';
import { createCorrelator } from './correlator.ts';
import type { Dependencies } from './dependencies.ts';
import { openIncidentForFix } from './fix-requests.ts';
import { reportLostHeartbeats } from './heartbeats.ts';
import { fireDueIncidentDeadlines } from './incident-deadlines.ts';
import { applyManualAction } from './manual-actions.ts';
import { applyNewSilencesToAlerts, createMuteReviewJob, releaseAlertsOfEndedSilences } from './mute-review.ts';
import { loadInstallTime } from './preexisting-alerts.ts';
import { createAlertmanagerReconcileJob } from './reconcile-with-alertmanager.ts';
import { createRetentionJob } from './retention.ts';
import { createAddSilenceHandler, removeSilence } from './silences.ts';

/** Larger batches store a storm sooner, and a critical alert may wait for one. */
const BATCH = 5000;
const TICK_MS = SECOND_MS / 4;

export async function start(dependencies: Dependencies): Promise<StartedService> {
  const { bus, store, clock, lifetime } = dependencies;
  const correlator = createCorrelator(dependencies, await loadInstallTime(store));
  const addSilence = createAddSilenceHandler(store);
  const reviewNew = createBatcher((ids: string[]) => applyNewSilencesToAlerts(dependencies, correlator, ids));
  const reviewEnded = createBatcher((ids: string[]) => releaseAlertsOfEndedSilences(dependencies, correlator, ids));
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

  bus.subscribe(lifetime, alertReceivedTask, { batch: (notices) => correlator.receive(notices), size: BATCH });

  sweep('deadlines', SECOND_MS / 2, () => fireDueIncidentDeadlines(dependencies));
  sweep('silences', SECOND_MS, createMuteReviewJob(dependencies, correlator));
  sweep('heartbeats', SECOND_MS, () => reportLostHeartbeats(dependencies, correlator.apply, startedAt));
  sweep('expiry', MINUTE_MS, () => expireAlerts(dependencies, correlator));
  sweep('retention', HOUR_MS, createRetentionJob(dependencies, correlator));
  sweep('reconcile', MINUTE_MS, createAlertmanagerReconcileJob(dependencies, correlator));

  bus.answer(lifetime, actOnIncidentRequest, (request) => applyManualAction(store, request));
  bus.answer(lifetime, fixTargetRequest, (request) => openIncidentForFix(store, request));
  bus.answer(lifetime, createSilenceRequest, async (request) => {
    const made = await addSilence(request);
    await reviewNew(made.silenceId);
    return made;
  });
  bus.answer(lifetime, endSilenceRequest, (request) =>
    removeSilence(store, request).finally(() => reviewEnded(request.silenceId)),
  );
  return {};
}
