import type { Redact } from '@dod/observations';
import type { CoreV1Event } from '@kubernetes/client-node';
import { type ClusterEvent, keyOf, type Ref, refOf } from '../../model/object.ts';
import { toDate } from './object.ts';

const aboutOf = ({ involvedObject: { kind = '', namespace, name = '' } }: CoreV1Event): Ref =>
  refOf({ kind, namespace, name });

function toEvent(raw: CoreV1Event, redact: Redact): ClusterEvent {
  const about = aboutOf(raw);
  const reason = raw.reason ?? '';
  const message = redact(raw.message ?? '');
  const lastSeen = toDate(raw.series?.lastObservedTime ?? raw.lastTimestamp ?? raw.eventTime);
  return {
    about,
    container: /\{(.+)\}$/.exec(raw.involvedObject.fieldPath ?? '')?.[1],
    warning: raw.type === 'Warning',
    reason,
    message,
    lastSeen,
    observation: {
      source: `events/${about.kind.toLowerCase()}/${about.name}`,
      text: () => [lastSeen?.toISOString(), raw.type, reason, message].filter(Boolean).join('  '),
    },
  };
}

/** The events about the objects with these keys, oldest first. */
export function toEvents(all: CoreV1Event[], keys: Set<string>, redact: Redact): ClusterEvent[] {
  return all
    .filter((raw) => keys.has(keyOf(aboutOf(raw))))
    .map((raw) => toEvent(raw, redact))
    .sort((one, other) => Number(one.lastSeen ?? 0) - Number(other.lastSeen ?? 0));
}
