// The names in a cluster, which a question's words are matched with.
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
import type { KnownName, NameDirectory, QuestionPlace } from '@dod/questions';
import { Refusal, raceWithAbort } from '@dod/runtime';
import * as messages from './messages.ts';

const MOST_PROBES = 5;

type InvestigationScope = InvestigationRequest['scope'];
/** Undefined when the list cannot be read. */
export type ObjectLister = <K extends Kind>(
  kind: K,
  namespace: string | undefined,
) => Promise<ObjectsByKind[K][] | undefined>;

/** Reads each list once, and gives up when the budget does. */
export function createCachedLister(
  source: ClusterSource | undefined,
  budget: AbortSignal,
  onFailure: (error: unknown) => void,
): ObjectLister {
  const asked = new Map<string, Promise<unknown>>();

  return <K extends Kind>(kind: K, namespace: string | undefined) => {
    const key = `${kind}/${namespace ?? ''}`;
    const parsed =
      asked.get(key) ??
      raceWithAbort(source?.list(kind, namespace) ?? Promise.resolve(undefined), budget).catch(onFailure);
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

/** A subject comes from the client or from an alert's labels, so it is checked before it goes into a request. */
export function requireValidPlace({ namespace, target }: QuestionPlace): void {
  if (namespace && !isValidNamespaceName(namespace))
    throw new Refusal('invalid', messages.invalidNamespaceMessage(namespace));
  if (target && !(isValidObjectName(target.name) && (target.kind === 'Workload' || parseKind(target.kind))))
    throw new Refusal('invalid', messages.invalidTargetMessage(`${target.kind}/${target.name}`));
}

const toKnownName = (object: ObjectsByKind[Kind]): KnownName => {
  const { kind, name, namespace, ready = 0, desired = 0 } = object as Workload;
  return { kind, name, namespace, isTroubled: ready < desired };
};

/** Where namespaces may not be listed, a word is taken for one if Deployments can be listed in it. */
async function probeNamespaces(words: string[], list: ObjectLister): Promise<KnownName[]> {
  const probed = words.filter(isValidNamespaceName).slice(0, MOST_PROBES);
  const lists = await Promise.all(probed.map((word) => list('Deployment', word)));
  return probed.filter((_, at) => lists[at]?.length).map((name) => ({ kind: 'Namespace', name }));
}

/** Reads no more than it takes to account for the words: namespaces, then what is in those named, and pods last. */
export async function listClusterNames(
  words: string[],
  given: string | undefined,
  list: ObjectLister,
): Promise<NameDirectory> {
  if (words.length === 0) return { names: [], isComplete: true };
  const spaces = (await list('Namespace', undefined))?.map(toKnownName);
  const names = spaces ?? (await probeNamespaces(words, list));
  const named = given ?? names.find(({ name }) => words.includes(name))?.name;
  const listUnmatched = (): string[] => words.filter((word) => !names.some(({ name }) => name === word));
  let isComplete = spaces !== undefined || named !== undefined;

  async function add(kinds: Kind[], namespace: string | undefined): Promise<boolean> {
    const lists = await Promise.all(
      kinds.map((kind) => list(kind, API_NAMES_BY_KIND[kind].clusterWide ? undefined : namespace)),
    );
    for (const objects of lists) for (const object of objects ?? []) names.push(toKnownName(object));
    return lists[0] !== undefined;
  }
  const kinds: Kind[] = [...WORKLOAD_KINDS, 'Node', 'Service'];
  // In "shop/shop", one word is both a namespace and a workload.
  if (named ?? listUnmatched().length > 0) isComplete &&= await add(kinds, named);
  if (listUnmatched().some((word) => word.includes('-'))) await add(['Pod'], named);
  if (named && !given && listUnmatched().length > 0) await add(kinds, undefined);
  return { names, isComplete };
}
