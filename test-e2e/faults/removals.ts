// The ways to take something away from a recording, without changing what is left.

import type { ClusterSource } from '@dod/cluster';

type Removal = (source: ClusterSource) => ClusterSource;

/** In these fields, and in the fields of the parts of a probe or a rule, `undefined` means that there is none, or every source has them. */
const MEANS_NONE =
  /\.(?:observation|owner|createdAt|kind|name|namespace|role|reason|message|deleteBy|subPath|hostPort|sizeLimit)$|\.(?:probes|hooks|env|envFrom|ports|mounts|volumes|state|previous|conditions|selector|tolerations|taints|routes|ingress|egress|dns|hostAliases|owner|target|claim|spread|webhooks|\w+Affinity|labels|limits|requests|data|fields|hard|used|allocatable|nodeSelector)\.|\.containers$/;
const CAN_BE_UNKNOWN =
  /\.containers\.ports\.name$|^Service\.ports\.target$|\.conditions\.(?:since|message)$|\.state\.since$/;

const isRecord = (value) => typeof value === 'object' && value !== null && !(value instanceof Date);

function listPaths(value, path: string): string[] {
  if (Array.isArray(value)) return value.flatMap((one) => listPaths(one, path));
  if (!isRecord(value)) return [];
  return Object.keys(value)
    .filter((key) => value[key] !== undefined && key !== 'observation')
    .flatMap((key) => [`${path}.${key}`, ...listPaths(value[key], `${path}.${key}`)]);
}

function blank(value, [key, ...rest]: string[]) {
  if (Array.isArray(value)) return value.map((one) => blank(one, [key, ...rest]));
  return isRecord(value) ? { ...value, [key]: rest.length > 0 ? blank(value[key], rest) : undefined } : value;
}

const withoutField =
  ([kind, ...path]: string[]): Removal =>
  (source) => ({
    ...source,
    async list(wanted, ...rest) {
      const objects = await source.list(wanted, ...rest);
      return wanted === kind && path.length === 0 ? undefined : wanted === kind ? blank(objects, path) : objects;
    },
  });

/** Reads each list once, since every removal asks for them again. */
export function cacheLists(source: ClusterSource): { source: ClusterSource; lists: Map<string, Promise<any>> } {
  const lists = new Map<string, Promise<any>>();
  const list = (kind, namespace) => {
    const key = `${kind} ${namespace}`;
    lists.set(key, lists.get(key) ?? source.list(kind, namespace));
    return lists.get(key) as Promise<any>;
  };
  return { source: { ...source, list }, lists };
}

/** One removal for each kind that was read, for each field of a kind, and for each other sort of data. */
export async function listRemovals(lists: Map<string, Promise<any>>): Promise<[string, Removal][]> {
  const objects = (await Promise.all([...lists.values()].map((list) => list.catch(() => [])))).flatMap(
    (list) => list ?? [],
  );
  const paths = new Set(objects.flatMap((one) => [one.kind, ...listPaths(one, one.kind)]));
  const unknown = async () => undefined;
  return [
    ...[...paths]
      .filter((path) => CAN_BE_UNKNOWN.test(path) || !MEANS_NONE.test(path))
      .map((path): [string, Removal] => [path, withoutField(path.split('.'))]),
    [
      'port names',
      (source) =>
        ['Pod.spec', 'Deployment.template', 'StatefulSet.template'].reduce(
          (left, spec) => withoutField(`${spec}.containers.ports.name`.split('.'))(left),
          source,
        ),
    ],
    ['events', (source) => ({ ...source, events: unknown })],
    ['logs', (source) => ({ ...source, log: unknown })],
    [
      'previous logs',
      (source) => ({ ...source, log: (request) => (request.previous ? unknown() : source.log(request)) }),
    ],
    ['alerts', (source) => ({ ...source, alerts: undefined })],
    ['node outputs', (source) => ({ ...source, nodeOutputs: undefined })],
  ];
}
