// Merges what several kubectl outputs show of the same object or event.
import { MINUTE_MS, median } from '@dod/runtime';
import { withObservation } from '../api/convert/common-fields.ts';
import type { UnredactedClusterEvent } from '../api/convert/events.ts';
import { API_NAMES_BY_KIND } from '../model/kinds.ts';
import { type ClusterObject, type ObjectRef, toObjectKey } from '../model/object.ts';
import type { WorkloadRevision } from '../model/workload.ts';
import { DETAIL_RANK_BY_OUTPUT_FORMAT, type PartialObjectView } from './parse.ts';

/** An age is rounded down, and the commands were not run at the same instant. */
const AGE_SLACK_MS = MINUTE_MS;

/** Each field comes from the most detailed output that has it. The first output wins a tie. */
export function mergeObjectViews(views: PartialObjectView[], namespace: string | undefined): ClusterObject {
  const [best, ...others] = views.toSorted((one, other) => other.detail - one.detail) as [
    PartialObjectView,
    ...PartialObjectView[],
  ];
  const { kind, name } = best;
  if (best.detail === DETAIL_RANK_BY_OUTPUT_FORMAT.json && best.fields.namespace === namespace)
    return best.fields as ClusterObject;
  const merged: Record<string, unknown> = {
    kind,
    namespace: API_NAMES_BY_KIND[kind].clusterWide ? undefined : namespace,
    name,
  };
  for (const { fields } of [best, ...others]) {
    for (const [field, value] of Object.entries(fields))
      if (merged[field] === undefined && field !== 'observation') merged[field] = value;
  }
  const object = merged as unknown as Omit<WorkloadRevision, 'observation'> & { target?: ObjectRef };
  if (kind === 'Pod') {
    // A pod's description gives only the time at which a node took it.
    const listed = others.find(({ detail }) => detail === DETAIL_RANK_BY_OUTPUT_FORMAT.table)?.fields.createdAt;
    if (Number(object.createdAt) - Number(listed) > AGE_SLACK_MS) object.createdAt = listed;
  }
  if (kind === 'ReplicaSet' && object.formerly?.length === 0) object.rolledOutAt ??= object.createdAt;
  for (const ref of [object.owner, object.target]) if (ref) ref.namespace = namespace;
  return withObservation({ ...object });
}

const toEventKey = ({ about, reason, message }: UnredactedClusterEvent): string =>
  `${toObjectKey(about)} ${reason} ${message}`;

/**
 * A table of events may have been printed minutes after the descriptions. The events that happened once, and are in
 * both, tell by how much, and its ages are corrected by that.
 */
export function mergeEvents(
  described: UnredactedClusterEvent[],
  tables: UnredactedClusterEvent[][],
  now: Date,
): UnredactedClusterEvent[] {
  const merged = new Map<string, UnredactedClusterEvent[]>();
  const once = new Map(
    described.filter(({ count }) => count === 1).map((event) => [toEventKey(event), event.lastSeen]),
  );
  const corrected = tables.flatMap((table) => {
    const lags = table.map((event) => Number(once.get(toEventKey(event))) - Number(event.lastSeen));
    const lag = median(lags.filter(Number.isFinite)) || 0;
    return table.map((event) =>
      lag && event.lastSeen
        ? { ...event, lastSeen: new Date(Math.min(Number(event.lastSeen) + lag, Number(now))) }
        : event,
    );
  });
  for (const event of [...described, ...corrected]) {
    const duplicates = merged.get(toEventKey(event)) ?? [];
    merged.set(toEventKey(event), duplicates);
    const duplicate = duplicates.find(
      ({ container }) => !container || !event.container || container === event.container,
    );
    if (!duplicate) duplicates.push({ ...event });
    else if (Number(event.lastSeen) > Number(duplicate.lastSeen ?? 0)) duplicate.lastSeen = event.lastSeen;
  }
  return [...merged.values()].flat();
}

/** A description lists only the object's own events, so none of them is older than it, whatever the rounded ages say. */
export function clampEventToObjectCreation(
  createdAt: Date | undefined,
  event: UnredactedClusterEvent,
): UnredactedClusterEvent {
  return createdAt && event.lastSeen && event.lastSeen < createdAt ? { ...event, lastSeen: createdAt } : event;
}
