import { once } from 'node:events';
import { type ClusterSource, KINDS, type Kind, KUBECTL, KubeError, type Objects } from '@dod/cluster';
import { messageOf } from '@dod/runtime';

/** A read that failed, as kubectl's arguments, and why. A null reason means that time ran out. */
export interface Gap {
  command: string;
  reason: string | null;
}

export type ReadListener = (read: keyof ClusterSource, succeeded: boolean) => void;

/** One investigation's view of a source. A read that fails gives `undefined`, and leaves a gap. */
export interface Reader extends ClusterSource {
  /** What `list` has already given for this namespace, or for all of them. */
  listed<K extends Kind>(this: void, kind: K, namespace: string | undefined): Objects[K][] | undefined;
  /** As `list`, except that being refused a cluster-wide kind leaves no gap, unless `list` asks for it too. */
  survey(kind: Kind, namespace: string | undefined): Promise<unknown>;
  gaps: Gap[];
}

const OUT_OF_TIME = Symbol('out of time');

export function createReader(source: ClusterSource, budget: AbortSignal, onRead?: ReadListener): Reader {
  const gaps: Gap[] = [];
  const asked = new Map<string, Promise<unknown>>();
  const refused = new Map<string, Gap>();
  const lists = new Map<string, Objects[Kind][] | undefined>();
  const outOfTime = (budget.aborted ? Promise.resolve() : once(budget, 'abort')).then(
    (): typeof OUT_OF_TIME => OUT_OF_TIME,
  );

  async function attempt<T>(
    name: keyof ClusterSource,
    command: string,
    read: () => Promise<T>,
  ): Promise<T | undefined> {
    let reason: string | null = null;
    try {
      const answer = budget.aborted ? OUT_OF_TIME : await Promise.race([read(), outOfTime]);
      if (answer !== OUT_OF_TIME) {
        onRead?.(name, true);
        return answer;
      }
    } catch (error) {
      if (!budget.aborted) reason = messageOf(error);
      if (name === 'list' && error instanceof KubeError && error.status === 403)
        refused.set(command, { command, reason });
    }
    onRead?.(name, false);
    if (!refused.has(command)) gaps.push({ command, reason });
    return undefined;
  }

  async function list<K extends Kind>(
    kind: K,
    namespace: string | undefined,
    isNeeded: boolean,
  ): Promise<Objects[K][] | undefined> {
    const command = KUBECTL.list(kind, namespace);
    const reading = asked.get(command) ?? attempt('list', command, () => source.list(kind, namespace));
    asked.set(command, reading);
    const objects = (await reading) as Objects[K][] | undefined;
    lists.set(command, objects);
    const refusal = refused.get(command);
    if (isNeeded && refusal && !gaps.includes(refusal)) gaps.push(refusal);
    return objects;
  }

  return {
    gaps,
    nodeOutputs: source.nodeOutputs ?? [],
    list: (kind, namespace) => list(kind, namespace, true),
    survey: (kind, namespace) => list(kind, namespace, !(namespace && KINDS[kind].clusterWide)),
    listed<K extends Kind>(kind: K, namespace: string | undefined) {
      const objects =
        lists.get(KUBECTL.list(kind, namespace)) ??
        lists
          .get(KUBECTL.list(kind, undefined))
          ?.filter((one) => KINDS[kind].clusterWide || one.namespace === namespace);
      return objects as Objects[K][] | undefined;
    },
    events: (namespace, about) => attempt('events', KUBECTL.events(namespace), () => source.events(namespace, about)),
    log: (request) => attempt('log', KUBECTL.log(request), () => source.log(request)),
  };
}
