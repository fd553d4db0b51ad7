// Which part of a cluster a question is about, by matching its words with what is there.
import {
  API_NAMES_BY_KIND,
  type ClusterSource,
  isValidNamespaceName,
  isValidObjectName,
  type Kind,
  type ObjectsByKind,
  parseKind,
  WORKLOAD_KINDS,
  type Workload,
} from '@dod/cluster';
import type { InvestigationRequest } from '@dod/investigation';
import { Refusal, raceWithAbort, type Text } from '@dod/runtime';
import * as messages from './messages.ts';
import type { ParsedQuestion } from './parse-question.ts';

export type InvestigationScope = InvestigationRequest['scope'];
/** Undefined when the list cannot be read. */
export type ObjectLister = <K extends Kind>(
  kind: K,
  namespace: string | undefined,
) => Promise<ObjectsByKind[K][] | undefined>;

export interface ResolvedScope {
  scope: InvestigationScope;
  /** The question's words that named it. */
  matched: string[];
  /** The question names something that is not there, or that is there twice. */
  problem?: Text;
}

/** Reads each list once, and gives up when the budget does. */
export function createCachedLister(
  source: ClusterSource,
  budget: AbortSignal,
  onFailure: (error: unknown) => void,
): ObjectLister {
  const asked = new Map<string, Promise<unknown>>();

  return <K extends Kind>(kind: K, namespace: string | undefined) => {
    const key = `${kind}/${namespace ?? ''}`;
    const parsed = asked.get(key) ?? raceWithAbort(source.list(kind, namespace), budget).catch(onFailure);
    asked.set(key, parsed);
    return parsed as Promise<ObjectsByKind[K][] | undefined>;
  };
}

/** `node/NAME`, `NAMESPACE/NAME` or `NAMESPACE/KIND/NAME`. */
export function parseTargetPath(path: string): InvestigationScope {
  const [first = '', second = '', third, ...rest] = path.split('/');
  const name = third ?? second;
  const kind = third === undefined ? 'Workload' : parseKind(second);
  if (!kind || !isValidNamespaceName(first) || !isValidObjectName(name) || rest.length > 0)
    throw new Refusal('invalid', messages.invalidTargetMessage(path));
  if (third === undefined && /^nodes?$/.test(first)) return { namespace: undefined, target: { kind: 'Node', name } };
  return { namespace: first, target: { kind, name } };
}

const stripServiceSuffix = (name: string): string => name.replace(/-?(?:service|svc)$/, '');
const lacksReplicas = ({ ready = 0, desired = 0 }: Partial<Workload>): boolean => ready < desired;

type Named = ObjectsByKind[Kind];

/** The objects that the earliest fitting word names. Pods are the longest list, so they are read last. */
async function findNamedObjects(
  names: string[],
  kinds: Kind[][],
  namespace: string | undefined,
  list: ObjectLister,
): Promise<{ word: string; found: Named[] } | 'none' | 'unknown'> {
  let isKnown = true;
  for (const group of names.length > 0 ? kinds : []) {
    const lists = await Promise.all(
      group.map((kind) => list(kind, API_NAMES_BY_KIND[kind].clusterWide ? undefined : namespace)),
    );
    isKnown &&= lists[0] !== undefined || group[0] === 'Node';
    const objects = lists.flatMap((some): Named[] => some ?? []);
    for (const word of names) {
      const exact = objects.filter(({ name }) => name === word);
      const found =
        exact.length > 0 ? exact : objects.filter(({ name }) => stripServiceSuffix(name) === stripServiceSuffix(word));
      if (found.length > 0) return { word, found };
    }
  }
  return isKnown ? 'none' : 'unknown';
}

export async function resolveScope(
  parsed: ParsedQuestion,
  given: string | undefined,
  list: ObjectLister,
): Promise<ResolvedScope> {
  const { names, subject, path } = parsed;
  const spaces = names.length > 0 ? (await list('Namespace', undefined))?.map(({ name }) => name) : [];
  const isSpace = (word: string | undefined): word is string =>
    word !== undefined && (spaces?.includes(word) ?? (word === parsed.namespace && isValidNamespaceName(word)));
  const named = isSpace(parsed.namespace)
    ? [parsed.namespace, ...names.filter((word) => word !== subject && word !== parsed.namespace && isSpace(word))]
    : names.filter(isSpace);
  const namespace = given ?? (named.length === 1 ? named[0] : undefined);

  const [head = '', middle = '', tail] = path?.split('/') ?? [];
  const kind = parseKind(tail ? middle : head);
  if (path && !given && (tail ? kind : !kind && isSpace(head)))
    return { scope: parseTargetPath(path), matched: path.split('/') };

  const rest = names.filter((word) => !named.includes(word) && !parseKind(word));
  const kinds: Kind[][] =
    kind && kind !== 'Namespace' ? [[kind]] : [[...WORKLOAD_KINDS], ['Node'], ['Service'], ['Pod']];
  const objects = await findNamedObjects(rest, kinds, namespace, list);
  const matched = named.length === 1 ? named : [];
  if (typeof objects === 'object') {
    const { word, found } = objects;
    const namespaces = [...new Set(found.map((one) => one.namespace))];
    const unready = found.filter((one) => lacksReplicas(one as Workload));
    const [chosen] = namespaces.length === 1 ? found : unready.length === 1 ? unready : [];
    const scope = chosen && { namespace: chosen.namespace, target: { kind: chosen.kind, name: chosen.name } };
    if (scope) return { scope, matched: [...matched, word] };
    return { scope: { namespace }, matched, problem: messages.ambiguousNameMessage(word, namespaces as string[]) };
  }

  const [missing] = [parsed.namespace, kind ? (tail ?? middle) : subject].filter((word) => word && rest.includes(word));
  if (!missing) return { scope: { namespace }, matched };
  if (objects === 'none')
    return { scope: { namespace }, matched, problem: messages.nothingNamedMessage(missing, namespace) };
  return { scope: { namespace, target: namespace ? { kind: 'Workload', name: missing } : undefined }, matched };
}
