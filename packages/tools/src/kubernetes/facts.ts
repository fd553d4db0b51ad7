// An object as lines that each stand alone, so that any choice of them is readable and can be quoted word for word.
import type { ClusterEvent, ClusterObject, NetworkPolicy, Ref, TrafficRule } from '@dod/cluster';

const UNSAID = new Set(['observation', 'fields']);

const isScalar = (value: unknown): boolean => typeof value !== 'object' || value === null;
const isInline = (value: unknown): boolean => isScalar(value) || (Array.isArray(value) && value.every(isScalar));
const isEmpty = (value: unknown): boolean =>
  value === undefined || value === false || value === '' || (Array.isArray(value) && value.length === 0);

/** What tells an item from the others in its list, such as a container's name or a condition's type. */
const keyFieldOf = (item: object): string | undefined =>
  ['name', 'type'].find((field) => typeof Reflect.get(item, field) === 'string');

function* linesOf(path: string, value: object, said: string[], base = `${path}.`): Generator<string> {
  const fields = Object.entries(value).filter(([key]) => !UNSAID.has(key) && !said.includes(key));
  const pairs = fields
    .filter(([key, field]) => isInline(field) && (!isEmpty(field) || (key === 'ready' && field !== undefined)))
    .map(([key, field]) => `${key}=${String(field ?? '').replaceAll('\n', '\n  ') || 'none'}`);
  if (pairs.length > 0 || said.length > 0) yield `${path}: ${pairs.join(' ')}`.trimEnd();
  for (const [key, field] of fields) {
    if (isInline(field)) continue;
    if (field instanceof Date) yield `${base}${key}: ${field.toJSON()}`;
    else if (Array.isArray(field)) yield* itemsOf(base + key, field);
    else yield* linesOf(base + key, field, []);
  }
}

function* itemsOf(path: string, items: object[]): Generator<string> {
  for (const [index, item] of items.entries()) {
    const field = keyFieldOf(item);
    const at = `${path}[${field ? Reflect.get(item, field) : index}]`;
    yield* Array.isArray(item) ? itemsOf(at, item) : linesOf(at, item, field ? [field] : []);
  }
}

export const titleOf = ({ kind, namespace, name }: Ref): string => `${kind} ${namespace ? `${namespace}/` : ''}${name}`;

const orAll = (list: unknown[] | null | undefined): unknown => (list?.length === 0 ? 'all' : (list ?? undefined));

function spelledRules(rules: TrafficRule[] | null | undefined): unknown {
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
function spelled(object: ClusterObject): object {
  if (object.kind !== 'NetworkPolicy') return object;
  const { selector, ingress, egress } = object as NetworkPolicy;
  return { ...object, selector: orAll(selector), ingress: spelledRules(ingress), egress: spelledRules(egress) };
}

/** The first line names the object and holds its plain fields. */
export const factsOf = (object: ClusterObject): string[] => [
  ...linesOf(titleOf(object), spelled(object), ['kind', 'namespace', 'name'], ''),
];

export const eventLine = ({ warning, reason, count = 1, message }: ClusterEvent): string =>
  `${warning ? 'Warning' : 'Normal'} ${reason}${count > 1 ? ` x${count}` : ''}: ${message.replaceAll('\n', ' ').trim()}`;
