// One object, or one history of events, from all the outputs that show it.
import { MINUTE } from '@dod/runtime';
import type { SeenEvent } from '../api/convert/events.ts';
import { observed } from '../api/convert/object.ts';
import { KINDS } from '../model/kinds.ts';
import { type ClusterObject, keyOf, type Ref } from '../model/object.ts';
import type { Revision } from '../model/workload.ts';
import { DETAIL, type Sighting } from './output.ts';

/** An age is rounded down, and the commands were not run at the same instant. */
const AGE_SLACK_MS = MINUTE;

/** The most detailed output that knows a field decides it, and among equals the first. */
export function mergeSightings(sightings: Sighting[], namespace: string | undefined): ClusterObject {
  const [best, ...others] = sightings.toSorted((one, other) => other.detail - one.detail) as [Sighting, ...Sighting[]];
  const { kind, name } = best;
  if (best.detail === DETAIL.json && best.facts.namespace === namespace) return best.facts as ClusterObject;
  const merged: Record<string, unknown> = { kind, namespace: KINDS[kind].clusterWide ? undefined : namespace, name };
  for (const { facts } of [best, ...others]) {
    for (const [field, value] of Object.entries(facts))
      if (merged[field] === undefined && field !== 'observation') merged[field] = value;
  }
  const object = merged as unknown as Omit<Revision, 'observation'> & { target?: Ref };
  if (kind === 'Pod') {
    // A pod's description gives only the time at which a node took it.
    const listed = others.find(({ detail }) => detail === DETAIL.table)?.facts.createdAt;
    if (Number(object.createdAt) - Number(listed) > AGE_SLACK_MS) object.createdAt = listed;
  }
  if (kind === 'ReplicaSet' && object.formerly?.length === 0) object.rolledOutAt ??= object.createdAt;
  for (const ref of [object.owner, object.target]) if (ref) ref.namespace = namespace;
  return observed(object);
}

const identityOf = ({ about, reason, message }: SeenEvent): string => `${keyOf(about)} ${reason} ${message}`;

export const median = (numbers: number[]): number | undefined =>
  numbers.toSorted((one, other) => one - other)[numbers.length >> 1];

/**
 * A table of events may have been printed minutes after the descriptions. The events that happened once, and are in
 * both, tell by how much, and its ages are corrected by that.
 */
export function mergeEvents(described: SeenEvent[], tables: SeenEvent[][], now: Date): SeenEvent[] {
  const merged = new Map<string, SeenEvent[]>();
  const once = new Map(
    described.filter(({ count }) => count === 1).map((event) => [identityOf(event), event.lastSeen]),
  );
  const corrected = tables.flatMap((table) => {
    const lags = table.map((event) => Number(once.get(identityOf(event))) - Number(event.lastSeen));
    const lag = median(lags.filter(Number.isFinite)) ?? 0;
    return table.map((event) =>
      lag && event.lastSeen
        ? { ...event, lastSeen: new Date(Math.min(Number(event.lastSeen) + lag, Number(now))) }
        : event,
    );
  });
  for (const event of [...described, ...corrected]) {
    const twins = merged.get(identityOf(event)) ?? [];
    merged.set(identityOf(event), twins);
    const twin = twins.find(({ container }) => !container || !event.container || container === event.container);
    if (!twin) twins.push({ ...event });
    else if (Number(event.lastSeen) > Number(twin.lastSeen ?? 0)) twin.lastSeen = event.lastSeen;
  }
  return [...merged.values()].flat();
}

/** A description lists only the object's own events, so none of them is older than it, whatever the rounded ages say. */
export function notBefore(createdAt: Date | undefined, event: SeenEvent): SeenEvent {
  return createdAt && event.lastSeen && event.lastSeen < createdAt ? { ...event, lastSeen: createdAt } : event;
}
