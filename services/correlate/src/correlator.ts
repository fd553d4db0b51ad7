import { type AlertEvent, isHeartbeatAlert, isInformationalAlert, isWatchdogAlert } from '@dod/alerts';
import { resolveTeamPolicy } from '@dod/config';
import { heartbeatRecordedTask } from '@dod/events';
import { saveIncidentChanges, type Tx, takeAdvisoryLock } from '@dod/store';
import { allocateIncidentNumbers, loadAlerts, lockRelatedIncidents, saveAlerts } from './alert-batch-queries.ts';
import { type AlertRow, applyNoticeToAlert, type CorrelationBatch, getNoticeAlertKey } from './alert-notices.ts';
import type { Dependencies } from './dependencies.ts';
import { findUnseenAlerts, readFiringAlerts } from './firing-alerts.ts';
import { matchGenericNoticesToAlerts } from './generic-alert-ids.ts';
import { type AlertUpdate, groupAlertsIntoIncidents } from './grouping.ts';
import { forgetFalseHeartbeats, recordHeartbeats } from './heartbeats.ts';
import { getIncidentIdentity } from './incident-identity.ts';
import { joinNamespaceIncidents } from './join-namespace-incidents.ts';
import { createMuteReader, type MuteReader } from './mute-reader.ts';
import { PREEXISTING_ALERTS_GROUP, predatesInstallation } from './preexisting-alerts.ts';

export interface Correlator {
  activeMutes: MuteReader;
  receive(notices: AlertEvent[]): Promise<void>;
  whileLocked<T>(work: (tx: Tx) => Promise<T>): Promise<T>;
  /** Runs `find` under the correlator's lock, and applies the batch that it returns in the same transaction. */
  apply(this: void, find: (tx: Tx) => Promise<CorrelationBatch>): Promise<void>;
}

/** Prometheus's stock rules fire this only to inhibit other alerts. */
const isInhibitor = (notice: AlertEvent): boolean => notice.name === 'InfoInhibitor' && isInformationalAlert(notice);

/** A generic resolve may leave out the severity, which is all that tells a real alert from the heartbeat. */
const isOnlyHeartbeat = (notice: AlertEvent): boolean =>
  isWatchdogAlert(notice) && !(notice.source === 'generic' && notice.status === 'resolved');

async function correlate(
  tx: Tx,
  installedAt: number,
  activeMutes: MuteReader,
  { notices: sightings = [], review = [] }: CorrelationBatch,
): Promise<void> {
  const keys = sightings.map(getNoticeAlertKey);
  if (keys.length + review.length === 0) return;
  const stored = new Map((await loadAlerts(tx, [...keys, ...review])).map((alert) => [alert.key, alert]));
  const present = new Map<string, AlertRow>([...stored].map(([key, alert]) => [key, { ...alert }]));
  for (const [index, sighting] of sightings.entries()) {
    const key = keys[index] ?? '';
    present.set(key, applyNoticeToAlert(present.get(key), sighting));
  }

  const mutes = await activeMutes(tx);
  const ungrouped = [...present.values()].map((after): AlertUpdate => {
    const own = getIncidentIdentity(tx.config, after);
    after.groupKey = own.groupKey;
    const mute = mutes.find(after);
    after.silencedBy = mute?.id ?? null;
    after.silencedUntil = mute?.until ?? null;
    return {
      before: stored.get(after.key),
      after,
      identity: predatesInstallation(after, installedAt) ? PREEXISTING_ALERTS_GROUP : own,
    };
  });
  const updates = await joinNamespaceIncidents(tx, ungrouped);

  const { accumulators, assignments } = groupAlertsIntoIncidents(
    tx.config,
    updates,
    await lockRelatedIncidents(tx, updates),
  );
  const opened = accumulators.filter(({ id }) => id === '');
  const numbers = await allocateIncidentNumbers(tx, opened.length);
  for (const [index, accumulator] of opened.entries()) accumulator.setNumber(numbers[index] ?? 0);
  for (const [index, { after }] of updates.entries()) {
    after.incidentId = assignments[index]?.id ?? null;
    if (after.status !== 'firing') Object.assign(after, { silencedBy: null, silencedUntil: null });
  }

  const unseen = await findUnseenAlerts(tx, accumulators);
  await saveAlerts(tx, updates);
  const firing = await readFiringAlerts(tx, accumulators);
  const changes = accumulators.map((accumulator) => {
    const { id, origin } = accumulator;
    const policy = resolveTeamPolicy(tx.config, origin.team);
    return accumulator.toChange(policy, tx.now, { unseen: unseen.get(id), firing: firing.get(id) });
  });
  await saveIncidentChanges(tx, changes);
}

/**
 * Batches run one at a time, across every replica. That is what makes simultaneous duplicates one incident, and it costs little:
 * a storm's batch touches most groups anyway, and a critical batch waits for at most one batch of each replica.
 */
export function createCorrelator({ store, clock }: Dependencies, installedAt: number): Correlator {
  const activeMutes = createMuteReader();
  const whileLocked: Correlator['whileLocked'] = (work) =>
    store.transaction(async (tx) => {
      await takeAdvisoryLock(tx, 'correlate');
      // A silence may have begun or ended while we waited.
      tx.now = clock();
      return work(tx);
    });
  const apply: Correlator['apply'] = (find) =>
    whileLocked(async (tx) => correlate(tx, installedAt, activeMutes, await find(tx)));

  return {
    activeMutes,
    whileLocked,
    apply,
    receive: (notices) =>
      apply(async (tx) => {
        const ordered = notices.toSorted((one, other) => one.receivedAt - other.receivedAt);
        for (const { receivedAt } of ordered.filter(isHeartbeatAlert))
          tx.emit(heartbeatRecordedTask, 'critical', { receivedAt });
        const ordinary = ordered.filter(
          (notice) => !isHeartbeatAlert(notice) && !isOnlyHeartbeat(notice) && !isInhibitor(notice),
        );
        await forgetFalseHeartbeats(
          tx,
          ordinary.filter((notice) => !isWatchdogAlert(notice)),
        );
        const missing = await recordHeartbeats(tx, ordered.filter(isWatchdogAlert));
        return { notices: [...(await matchGenericNoticesToAlerts(tx, ordinary)), ...missing] };
      }),
  };
}
