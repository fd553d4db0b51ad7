import { once } from 'node:events';
import {
  API_NAMES_BY_KIND,
  type ClusterObject,
  type ClusterSource,
  type ContainerLog,
  type CustomResourceKind,
  type CustomResourceList,
  type Kind,
  KUBECTL_COMMAND_BUILDERS,
  KubeApiError,
  type LogRequest,
  type ObjectsByKind,
} from '@dod/cluster';
import { errorText, groupBy, SECOND_MS, type Text, timeoutSignal } from '@dod/runtime';
import { memoize } from '../memoize.ts';
import type { ClusterReadListener, ListedObjectsLookup } from '../types/index.ts';

/** A read that failed, as kubectl's arguments, and why. A null reason means that time ran out. */
export interface FailedRead {
  command: string;
  reason: Text | null;
}

/** Caches one investigation's reads. A read that fails returns `undefined`, and is added to `failedReads`. */
export interface ClusterReader extends ClusterSource {
  listed: ListedObjectsLookup;
  /** As `list`, but a 403 on a cluster-wide or optional kind is not a failed read, unless `list` asks for it too. */
  listIfAllowed(kind: Kind, namespace: string | undefined): Promise<unknown>;
  /** As `list`, but a 403 is never a failed read. It is for reads outside the scope. */
  listOptional(kind: Kind, namespace: string | undefined): Promise<unknown>;
  /** As `events`, but a failure is never a failed read. */
  eventsOptional: ClusterSource['events'];
  listCustomKinds(): Promise<CustomResourceKind[]>;
  /** A 403 is not a failed read, as only the caller knows whether the kind matters. */
  listCustom(
    kind: CustomResourceKind,
    namespace: string | undefined,
  ): Promise<CustomResourceList | 'forbidden' | undefined>;
  /** Lists what would only add to a diagnosis. No failure of it makes the report partial. */
  listIfAvailable(kind: Kind, namespace: string): Promise<unknown>;
  /** Limits later lists of pods to one node. */
  restrictToNode(node: string | undefined): void;
  maxLogReads: number;
  failedReads: FailedRead[];
}

const DEFAULT_MAX_LOGS = 64;
const MAX_LOGS_IF_SLOW = 24;
/** A node that is out of reach must not hold up the report for the sake of a Ready pod's log. */
const READY_LOG_WAIT_MS = 3 * SECOND_MS;

const isForbidden = (error: unknown): boolean => error instanceof KubeApiError && error.status === 403;

const OUT_OF_TIME = Symbol('out of time');

export function createClusterReader(
  source: ClusterSource,
  budget: AbortSignal,
  onRead?: ClusterReadListener,
): ClusterReader {
  const { custom } = source;
  const failedReads: FailedRead[] = [];
  const pendingLists = new Map<string, Promise<unknown>>();
  const refused = new Map<string, FailedRead>();

  const lists = new Map<string, ObjectsByKind[Kind][] | undefined>();
  const grouped = new Map<ClusterObject[], Map<string | undefined, ClusterObject[]>>();
  let onlyNode: string | undefined;
  const outOfTime = (budget.aborted ? Promise.resolve() : once(budget, 'abort')).then(
    (): typeof OUT_OF_TIME => OUT_OF_TIME,
  );

  async function attempt<T>(
    name: keyof ClusterSource,
    command: string,
    read: () => Promise<T>,
  ): Promise<T | undefined> {
    let reason: Text | null = null;
    try {
      const answer = budget.aborted ? OUT_OF_TIME : await Promise.race([read(), outOfTime]);
      if (answer !== OUT_OF_TIME) {
        onRead?.(name, true);
        return answer;
      }
    } catch (error) {
      if (!budget.aborted) reason = errorText(error);
      if (name === 'list' && isForbidden(error)) refused.set(command, { command, reason });
    }
    onRead?.(name, false);
    if (!refused.has(command)) failedReads.push({ command, reason });
    return undefined;
  }

  async function list<K extends Kind>(
    kind: K,
    namespace: string | undefined,
    isNeeded: boolean,
  ): Promise<ObjectsByKind[K][] | undefined> {
    const command = KUBECTL_COMMAND_BUILDERS.list(kind, namespace);
    const reading = pendingLists.get(command) ?? attempt('list', command, () => source.list(kind, namespace, onlyNode));
    pendingLists.set(command, reading);
    const objects = (await reading) as ObjectsByKind[K][] | undefined;
    lists.set(command, objects);
    const refusal = refused.get(command);
    if (isNeeded && refusal && !failedReads.includes(refusal)) failedReads.push(refusal);
    return objects;
  }

  /** Nothing is known to be wrong with a Ready pod, so only a 403 on its log counts as a failed read. */
  function readReadyPodLog(request: LogRequest): Promise<ContainerLog | null | undefined> {
    const reading = source.log(request).catch((error) => (isForbidden(error) ? Promise.reject(error) : undefined));
    return Promise.race([reading, once(timeoutSignal(READY_LOG_WAIT_MS), 'abort').then(() => undefined)]);
  }

  function byNamespace(all: ClusterObject[]): Map<string | undefined, ClusterObject[]> {
    const groups = grouped.get(all) ?? groupBy(all, ({ namespace }) => namespace);
    grouped.set(all, groups);
    return groups;
  }

  const log = (request: LogRequest): Promise<ContainerLog | null | undefined> =>
    attempt('log', KUBECTL_COMMAND_BUILDERS.log(request), () =>
      request.lately ? readReadyPodLog(request) : source.log(request),
    );

  return {
    failedReads,
    restrictToNode(node) {
      onlyNode = node;
    },
    maxLogReads: source.maxLogReads ?? (source.isSlow ? MAX_LOGS_IF_SLOW : DEFAULT_MAX_LOGS),
    isSlow: source.isSlow ?? false,
    eventsOptional: (namespace, about) =>
      Promise.race([source.events(namespace, about).catch(() => undefined), outOfTime.then(() => undefined)]),
    listOptional: (kind, namespace) => list(kind, namespace, false),
    listCustomKinds: async () =>
      (custom && (await attempt('custom', KUBECTL_COMMAND_BUILDERS.discovery, () => custom.kinds()))) ?? [],
    listCustom: async (kind, namespace) =>
      custom &&
      attempt('custom', KUBECTL_COMMAND_BUILDERS.listCustom(kind, namespace), () =>
        custom.list(kind, namespace).catch((error: unknown) => {
          if (isForbidden(error)) return 'forbidden' as const;
          // Its definition has been deleted since it was discovered.
          if (error instanceof KubeApiError && error.status === 404) return undefined;
          throw error;
        }),
      ),
    async listIfAvailable(kind, namespace) {
      const command = KUBECTL_COMMAND_BUILDERS.list(kind, namespace);
      if (lists.has(command) || budget.aborted) return;
      const answer = await Promise.race([source.list(kind, namespace).catch(() => undefined), outOfTime]);
      lists.set(command, answer === OUT_OF_TIME ? undefined : answer);
    },
    nodeOutputs: source.nodeOutputs ?? [],
    list: (kind, namespace) => list(kind, namespace, true),
    listIfAllowed: (kind, namespace) =>
      list(kind, namespace, !API_NAMES_BY_KIND[kind].optional && !(namespace && API_NAMES_BY_KIND[kind].clusterWide)),
    listed<K extends Kind>(kind: K, namespace: string | undefined) {
      const own = lists.get(KUBECTL_COMMAND_BUILDERS.list(kind, namespace));
      const all = own ? undefined : lists.get(KUBECTL_COMMAND_BUILDERS.list(kind, undefined));
      const objects = own ?? (all && (byNamespace(all).get(namespace) ?? []));
      return objects as ObjectsByKind[K][] | undefined;
    },
    events: (namespace, about) =>
      attempt('events', KUBECTL_COMMAND_BUILDERS.events(namespace), () => source.events(namespace, about)),
    log: memoize(log, (request) => `${KUBECTL_COMMAND_BUILDERS.log(request)} ${request.extent === 'long'}`),
  };
}
