import type { Redact } from '@dod/observations';
import type { V1LabelSelector, V1ObjectMeta } from '@kubernetes/client-node';
import type { ClusterObject, LabelSelector, StatusCondition, WithObservation } from '../../model/object.ts';

/** The library's types say Date, but nothing here revives the JSON, so it is a string. */
type Timestamp = Date | string | null | undefined;

interface RawCondition {
  type: string;
  status: string;
  reason?: string;
  message?: string;
  lastTransitionTime?: Timestamp;
}

export const toDate = (time: Timestamp): Date | undefined => (time ? new Date(time) : undefined);

function formatOutline(value: unknown, margin: string): string {
  if (value instanceof Date) return ` ${value.toISOString()}`;
  if (typeof value !== 'object' || value === null) return ` ${String(value)}`;
  return Object.entries(value)
    .filter(([key, field]) => field !== undefined && key !== 'fields' && (margin !== '' || key !== 'observation'))
    .map(([key, field]) => `\n${margin}${Array.isArray(value) ? '-' : `${key}:`}${formatOutline(field, `${margin}  `)}`)
    .join('');
}

/** Adds an observation to quote from. It is built from the converted object, so it holds nothing unredacted. */
export function withObservation<T extends { kind: string; name: string }>(object: T): T & WithObservation {
  const source = `${object.kind.toLowerCase()}/${object.name}`;
  return Object.assign(object, { observation: { source, text: () => formatOutline(object, '').trimStart() } });
}

export function toObjectMeta<K extends string>(
  kind: K,
  { metadata = {} }: { metadata?: V1ObjectMeta },
): Omit<ClusterObject, 'observation'> & { kind: K } {
  const { name = '', namespace } = metadata;
  const owner = metadata.ownerReferences?.find((reference) => reference.controller);
  return {
    kind,
    namespace,
    name,
    labels: metadata.labels ?? {},
    owner: owner ? { kind: owner.kind, namespace, name: owner.name } : null,
    createdAt: toDate(metadata.creationTimestamp),
    deleting: Boolean(metadata.deletionTimestamp),
    deleteBy: toDate(metadata.deletionTimestamp),
    finalizers: metadata.finalizers ?? [],
  };
}

export function toConditions(conditions: RawCondition[] | undefined, redact: Redact): StatusCondition[] {
  return (conditions ?? []).map(({ type, status, reason, message, lastTransitionTime }) => ({
    type,
    status,
    reason,
    message: message && redact(message),
    since: toDate(lastTransitionTime),
  }));
}

export function toLabelSelector({ matchLabels = {}, matchExpressions = [] }: V1LabelSelector): LabelSelector {
  return [
    ...Object.entries(matchLabels).map(([key, value]) => ({ key, operator: 'In', values: [value] })),
    ...matchExpressions.map(({ key, operator, values = [] }) => ({ key, operator, values })),
  ];
}
