import type { Redact } from '@dod/observations';
import { errorMessage } from '@dod/runtime';
import {
  buildNodeFieldSelector,
  type ClusterReadListener,
  type ClusterSource,
  KUBECTL_COMMAND_BUILDERS,
  type LogRequest,
  RECENT_LOG_SECONDS,
  type UnreadableOutput,
} from '../cluster-source.ts';
import { toContainerLog } from '../container-log.ts';
import { API_NAMES_BY_KIND, type Kind, type ObjectsByKind, parseKind } from '../model/kinds.ts';
import { type ClusterObject, type ObjectRef, toObjectKey } from '../model/object.ts';
import { CONTAINER_NAME_PLACEHOLDER } from '../model/pod.ts';
import { replayRecording } from '../recording/replay.ts';
import { KubectlError, type KubectlGateway } from './client.ts';
import { createGatewayCustomResourceSource } from './custom-resource-source.ts';
import { readFullKubectlTable } from './read-full-table.ts';
import { type KubectlGatewayRequest, toKubectlCommandLine } from './request.ts';
import { looksUnhealthy, selectObjectsToRead } from './select-objects.ts';

/** Asks for the owners and labels of pods, because the gateway does not accept --show-labels. */
const POD_COLUMNS =
  'custom-columns=NAMESPACE:.metadata.namespace,NAME:.metadata.name,OWNER-KIND:.metadata.ownerReferences[0].kind,OWNER:.metadata.ownerReferences[0].name,LABELS:.metadata.labels';
const LOG_LINES = 150;
/** For more objects than this, the namespace's warnings are read in place of the events of each. */
const MAX_EVENT_READS = 20;

interface Options {
  redact: Redact;
  now: Date;
  /** When it aborts, nothing more is asked for. */
  budget: AbortSignal;
  onRead?: ClusterReadListener | undefined;
}

/** Drops the last section of truncated output. A ConfigMap is dropped whole, or its lost keys would seem missing. */
function dropTruncatedSection(kind: Kind, text: string): string {
  const last = [...text.matchAll(/^[A-Z][\w -]*:/gm)].at(-1)?.index ?? 0;
  return kind === 'ConfigMap' ? '' : text.slice(0, last);
}

/** Reads a cluster through a kubectl gateway, for one investigation. The output is parsed like a recording. */
export function createGatewayClusterSource(
  shared: KubectlGateway,
  { redact, now, budget, onRead }: Options,
): ClusterSource {
  const kubectl: Record<string, string> = {};
  const unreadable: UnreadableOutput[] = [];
  const listings = new Map<string, Promise<void>>();
  const withEvents = new Set<string>();
  const parseCollected = (): ClusterSource =>
    replayRecording({ kubectl, capturedAt: now.toISOString() }, redact, undefined, now).source;

  const gateway: KubectlGateway = async (request) => {
    budget.throwIfAborted();
    return shared(request);
  };

  function keep(command: string, text: string): void {
    kubectl[command] = text;
    onRead?.(command, text);
  }

  /** Errors are stored like any other output, and the parser decides which of them matter. */
  async function read(request: KubectlGatewayRequest, print: () => Promise<string | undefined>): Promise<void> {
    const text = await print().catch((error: unknown) => `error: ${errorMessage(error).replace(/^error: /, '')}`);
    if (text !== undefined) keep(toKubectlCommandLine(request), text);
  }

  function describe(object: ClusterObject, kind: Kind): Promise<void> {
    const request = { verb: 'describe', kind, namespace: object.namespace, name: object.name } as const;
    return read(request, async () => {
      const { text, isTruncated } = await gateway(request);
      if (!isTruncated) withEvents.add(toObjectKey(object));
      else if (looksUnhealthy(object) && !/^(?:Conditions|Volumes):/m.test(text))
        unreadable.push({ command: toKubectlCommandLine(request), reason: 'the kubectl gateway cut it short' });
      return isTruncated ? dropTruncatedSection(kind, text) : text;
    });
  }

  function readSpec({ namespace, name }: ObjectRef, kind: Kind): Promise<void> {
    const request = { verb: 'get', kind, namespace, name, output: 'json' } as const;
    return read(request, () => gateway(request).then(({ text, isTruncated }) => (isTruncated ? undefined : text)));
  }

  function readTables(kind: Kind, namespace: string | undefined, node?: string): Promise<void> {
    const isNamespaced = !API_NAMES_BY_KIND[kind].clusterWide;
    const table = (output: KubectlGatewayRequest['output']): Promise<void> => {
      const request = {
        verb: 'get',
        kind,
        namespace: isNamespaced ? namespace : undefined,
        output,
        fieldSelector: buildNodeFieldSelector(kind, node),
      } as const;
      return read(request, () => readFullKubectlTable(gateway, request, isNamespaced));
    };
    const key = KUBECTL_COMMAND_BUILDERS.list(kind, namespace);
    const context = listings.get(key) ?? table('wide').then(() => (kind === 'Pod' ? table(POD_COLUMNS) : undefined));
    listings.set(key, context);
    return context;
  }

  /** Returns the keys of the workloads that have an unhealthy pod or too few replicas. */
  async function findUnhealthyWorkloads(namespace: string | undefined, node: string | undefined): Promise<Set<string>> {
    const kinds = ['Pod', 'ReplicaSet', 'Deployment'] as const;
    await Promise.all(kinds.map((kind) => readTables(kind, namespace, node)));
    const source = parseCollected();
    const [pods = [], sets = [], deployments = []] = await Promise.all(
      kinds.map((kind) => source.list(kind, namespace).catch(() => [])),
    );
    const owners = new Map(sets.map((set) => [toObjectKey(set), set.owner]));
    const topOwners = pods
      .filter(looksUnhealthy)
      .flatMap(({ owner }) => (owner ? (owners.get(toObjectKey(owner)) ?? owner) : []));
    return new Set([...topOwners, ...deployments.filter(looksUnhealthy)].map(toObjectKey));
  }

  /** Truncated output loses its newest lines, so this asks for fewer lines until they fit. */
  async function readLog(request: LogRequest, tailLines: number): Promise<string> {
    const { pod, container, previous, lately } = request;
    const { text, isTruncated } = await gateway({
      verb: 'logs',
      kind: 'Pod',
      namespace: pod.namespace,
      name: pod.name,
      container: container === CONTAINER_NAME_PLACEHOLDER ? undefined : container,
      previous,
      since: lately ? `${RECENT_LOG_SECONDS}s` : undefined,
      tailLines,
    });
    const fitting = Math.max(1, Math.floor(0.8 * Math.min(tailLines, text.split('\n').length)));
    return isTruncated && tailLines > 1 ? readLog(request, fitting) : text;
  }

  return {
    isSlow: true,
    custom: createGatewayCustomResourceSource(gateway, redact, onRead, (command) =>
      unreadable.push({ command, reason: 'the kubectl gateway cut it short' }),
    ),

    async list<K extends Kind>(
      kind: K,
      namespace: string | undefined,
      node?: string,
    ): Promise<ObjectsByKind[K][] | undefined> {
      if (API_NAMES_BY_KIND[kind].addOn || kind.endsWith('WebhookConfiguration')) return undefined;
      await readTables(kind, namespace, node);
      const listed = (await parseCollected().list(kind, namespace, node)) ?? [];
      const isRevision = kind === 'ReplicaSet' || kind === 'ControllerRevision';
      const wanted = selectObjectsToRead(
        kind,
        listed,
        isRevision ? await findUnhealthyWorkloads(namespace, node) : new Set(),
      );
      await Promise.all([
        ...wanted.describe.map((one) => describe(one, kind)),
        ...wanted.json.map((one) => readSpec(one, kind)),
      ]);
      const source = parseCollected();
      const objects = await source.list(kind, namespace, node);
      unreadable.push(
        ...(source.listUnreadableOutputs?.(undefined) ?? []).filter(
          ({ command }) => !unreadable.some((known) => known.command === command),
        ),
      );
      return objects;
    },

    async events(namespace, about) {
      const unread = about.filter(
        (ref) => !withEvents.has(toObjectKey(ref)) && (parseKind(ref.kind) || 'group' in ref),
      );
      const selectors =
        unread.length > MAX_EVENT_READS ? ['type=Warning'] : unread.map(({ name }) => `involvedObject.name=${name}`);
      await Promise.all(
        selectors.map(async (fieldSelector) => {
          const request = { verb: 'get', kind: 'Event', namespace, fieldSelector } as const;
          const { text, isTruncated } = await gateway(request);
          if (isTruncated)
            unreadable.push({ command: toKubectlCommandLine(request), reason: 'the kubectl gateway cut it short' });
          keep(toKubectlCommandLine(request), text);
        }),
      );
      for (const ref of unread) withEvents.add(toObjectKey(ref));
      return parseCollected().events(namespace, about);
    },

    async log(request) {
      try {
        const text = await readLog(request, LOG_LINES);
        onRead?.(KUBECTL_COMMAND_BUILDERS.log(request), text);
        return toContainerLog(request, text, redact);
      } catch (error) {
        onRead?.(KUBECTL_COMMAND_BUILDERS.log(request), `Error from server: ${errorMessage(error)}`);
        if (error instanceof KubectlError && /\((?:BadRequest|NotFound)\)/.test(error.message)) return null;
        throw new Error(redact(errorMessage(error)), { cause: error });
      }
    },

    listUnreadableOutputs: () => unreadable,
  };
}
