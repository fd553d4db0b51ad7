// An object as lines that each stand alone, so that any choice of them is readable and can be quoted word for word.
import type { ClusterEvent, ClusterObject, NetworkPolicy, NetworkPolicyRule, ObjectRef } from '@dod/cluster';

const OMITTED_FIELDS = new Set(['observation', 'fields']);

const isScalar = (value: unknown): boolean => typeof value !== 'object' || value === null;
const isInline = (value: unknown): boolean => isScalar(value) || (Array.isArray(value) && value.every(isScalar));
const isEmpty = (value: unknown): boolean =>
  value === undefined || value === false || value === '' || (Array.isArray(value) && value.length === 0);

/** What tells an item from the others in its list, such as a container's name or a condition's type. */
const findKeyField = (item: object): string | undefined =>
  ['name', 'type'].find((field) => typeof Reflect.get(item, field) === 'string');

function* formatFields(path: string, value: object, said: string[], base = `${path}.`): Generator<string> {
  const fields = Object.entries(value).filter(([key]) => !OMITTED_FIELDS.has(key) && !said.includes(key));
  const pairs = fields
    .filter(([key, field]) => isInline(field) && (!isEmpty(field) || (key === 'ready' && field !== undefined)))
    .map(([key, field]) => `${key}=${String(field ?? '').replaceAll('\n', '\n  ') || 'none'}`);
  if (pairs.length > 0 || said.length > 0) yield `${path}: ${pairs.join(' ')}`.trimEnd();
  for (const [key, field] of fields) {
    if (isInline(field)) continue;
    if (field instanceof Date) yield `${base}${key}: ${field.toJSON()}`;
    else if (Array.isArray(field)) yield* formatItems(base + key, field);
    else yield* formatFields(base + key, field, []);
  }
}

function* formatItems(path: string, items: object[]): Generator<string> {
  for (const [index, item] of items.entries()) {
    const field = findKeyField(item);
    const at = `${path}[${field ? Reflect.get(item, field) : index}]`;
    yield* Array.isArray(item) ? formatItems(at, item) : formatFields(at, item, field ? [field] : []);
  }
}

export const formatObjectRef = ({ kind, namespace, name }: ObjectRef): string =>
  `${kind} ${namespace ? `${namespace}/` : ''}${name}`;

const orAll = (list: unknown[] | null | undefined): unknown => (list?.length === 0 ? 'all' : (list ?? undefined));

function expandRules(rules: NetworkPolicyRule[] | null | undefined): unknown {
  if (rules === null) return 'unrestricted';
  if (rules?.length === 0) return 'denies-all';
  return rules?.map(({ peers, ports }) => {
    const described = peers.map((peer) => ({
      pods: orAll(peer.pods),
      namespaces: orAll(peer.namespaces),
      cidr: peer.cidr ?? '',
    }));
    return { ports: orAll(ports), peers: orAll(described) };
  });
}

/** In a NetworkPolicy an empty list means "all" or "none", so it is spelled out instead of omitted. */
function expandEmptyLists(object: ClusterObject): object {
  if (object.kind !== 'NetworkPolicy') return object;
  const { selector, ingress, egress } = object as NetworkPolicy;
  return { ...object, selector: orAll(selector), ingress: expandRules(ingress), egress: expandRules(egress) };
}

/** The first line names the object and holds its plain fields. */
export const formatObjectLines = (object: ClusterObject): string[] => [
  ...formatFields(formatObjectRef(object), expandEmptyLists(object), ['kind', 'namespace', 'name'], ''),
];

export const formatEvent = ({ warning, reason, count = 1, message }: ClusterEvent): string =>
  `${warning ? 'Warning' : 'Normal'} ${reason}${count > 1 ? ` x${count}` : ''}: ${message.replaceAll('\n', ' ').trim()}`;
