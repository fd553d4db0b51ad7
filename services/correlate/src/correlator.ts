import { type AlertEvent, getAlertKey, isHeartbeatAlert } from '@dod/alerts';
import { resolveTeamPolicy } from '@dod/config';
import { pulseRecorded } from '@dod/events';
import { saveIncidentChanges, type Tx, takeAdvisoryLock } from '@dod/store';
import { type AlertRow, applyNotice, type CorrelationBatch } from './alert-status.ts';
import { BACKLOG, isBacklog } from './backlog.ts';
import type { Dependencies } from './dependencies.ts';
import { type AlertUpdate, groupAlerts } from './grouping.ts';
import { isHeartbeat, recordHeartbeats } from './heartbeats.ts';
import { getIncidentIdentity } from './incident-identity.ts';
import { createMuteFinder } from './mute-finder.ts';
import { createMuteReader, type ReadMutes } from './mutes.ts';
import { allocateIncidentNumbers, loadAlerts, lockRelatedIncidents, saveAlerts } from './queries.ts';

export interface Correlator {
  activeMutes: ReadMutes;
  receive(notices: AlertEvent[]): Promise<void>;
  /** Runs `find` under the correlator's lock, and applies the batch that it returns in the same transaction. */
  apply(this: void, find: (tx: Tx) => Promise<CorrelationBatch>): Promise<void>;
}

/** Prometheus's stock rules fire this only to inhibit other alerts. */
const IGNORED = 'InfoInhibitor';

async function correlate(
  tx: Tx,
  installedAt: number,
  activeMutes: ReadMutes,
  { notices: sightings = [], review = [] }: CorrelationBatch,
): Promise<void> {
  const keys = sightings.map(getAlertKey);
  if (keys.length + review.length === 0) return;
  const stored = new Map((await loadAlerts(tx, [...keys, ...review])).map((alert) => [alert.key, alert]));
  const present = new Map<string, AlertRow>([...stored].map(([key, alert]) => [key, { ...alert }]));
  for (const [index, sighting] of sightings.entries()) {
    const key = keys[index] ?? '';
    present.set(key, applyNotice(present.get(key), sighting));
  }

  const findMute = createMuteFinder(await activeMutes(tx));
  const updates = [...present.values()].map((after): AlertUpdate => {
    const own = getIncidentIdentity(tx.config, after);
    after.groupKey = own.groupKey;
    const mute = findMute(after);
    after.silencedBy = mute?.id ?? null;
    after.silencedUntil = mute?.until ?? null;
    return { before: stored.get(after.key), after, identity: isBacklog(after, installedAt) ? BACKLOG : own };
  });

  const { accumulators, assignments } = groupAlerts(tx.config, updates, await lockRelatedIncidents(tx, updates));
  const numbers = await allocateIncidentNumbers(tx, accumulators.filter(({ id }) => id === '').length);
  const changes = accumulators.map((accumulator) => {
    const number = accumulator.id === '' ? (numbers.shift() ?? 0) : 0;
    accumulator.id ||= `INC-${number}`;
    return accumulator.toChange(resolveTeamPolicy(tx.config, accumulator.origin.team), tx.now, number);
  });
  for (const [index, { after }] of updates.entries()) {
    after.incidentId = assignments[index]?.id ?? null;
    if (after.status !== 'firing') Object.assign(after, { silencedBy: null, silencedUntil: null });
  }

  await saveAlerts(tx, updates);
  await saveIncidentChanges(tx, changes);
}

/**
 * Batches run one at a time, across every replica. That is what makes simultaneous duplicates one incident, and it costs little:
 * a storm's batch touches most groups anyway, and a critical batch waits for at most one batch of each replica.
 */
export function createCorrelator({ store, clock }: Dependencies, installedAt: number): Correlator {
  const activeMutes = createMuteReader();
  const apply: Correlator['apply'] = (find) =>
    store.transaction(async (tx) => {
      await takeAdvisoryLock(tx, 'correlate');
      // A silence may have begun or ended while we waited.
      tx.now = clock();
      await correlate(tx, installedAt, activeMutes, await find(tx));
    });

  return {
    activeMutes,
    apply,
    receive: (notices) =>
      apply(async (tx) => {
        const ordered = notices.toSorted((one, other) => one.receivedAt - other.receivedAt);
        for (const { receivedAt } of ordered.filter(isHeartbeatAlert))
          tx.emit(pulseRecorded, 'critical', { receivedAt });
        const ordinary = ordered.filter(
          (notice) => !isHeartbeatAlert(notice) && !isHeartbeat(notice) && notice.name !== IGNORED,
        );
        return { notices: [...ordinary, ...(await recordHeartbeats(tx, ordered.filter(isHeartbeat)))] };
      }),
  };
}
