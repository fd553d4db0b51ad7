import type { Redact } from '@dod/observations';
import type { CoreV1Event } from '@kubernetes/client-node';
import { type ClusterEvent, type ObjectRef, toObjectRef } from '../../model/object.ts';
import { toDate } from './common-fields.ts';

/** An event before redaction, which is put off because few events are ever used. */
export interface UnredactedClusterEvent {
  about: ObjectRef;
  container?: string | undefined;
  type: string;
  reason: string;
  message: string;
  lastSeen: Date | undefined;
  count: number | undefined;
}

export function toUnredactedClusterEvent(raw: CoreV1Event): UnredactedClusterEvent {
  const { kind = '', namespace, name = '', fieldPath = '' } = raw.involvedObject;
  return {
    about: toObjectRef({ kind, namespace, name }),
    container: /\{([^{}]+)\}$/.exec(fieldPath)?.[1],
    type: raw.type ?? '',
    reason: raw.reason ?? '',
    message: String(raw.message ?? ''),
    lastSeen: toDate(raw.series?.lastObservedTime ?? raw.lastTimestamp ?? raw.eventTime),
    count: raw.series?.count ?? raw.count,
  };
}

function toEvent({ type, ...event }: UnredactedClusterEvent, redact: Redact): ClusterEvent {
  const { about, reason, lastSeen } = event;
  const message = redact(event.message);
  return {
    ...event,
    warning: type === 'Warning',
    message,
    observation: {
      source: `events/${about.kind.toLowerCase()}/${about.name}`,
      text: () => [lastSeen?.toISOString(), type, reason, message].filter(Boolean).join('  '),
    },
  };
}

/** Redacts the events and sorts them oldest first. */
export function toRedactedEvents(seen: UnredactedClusterEvent[], redact: Redact): ClusterEvent[] {
  return seen
    .map((event) => toEvent(event, redact))
    .sort((one, other) => Number(one.lastSeen ?? 0) - Number(other.lastSeen ?? 0));
}
