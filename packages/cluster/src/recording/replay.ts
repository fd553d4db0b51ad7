import { type Redact, redactRecordValues } from '@dod/observations';
import { KubeApiError } from '../api/client.ts';
import type { UnredactedClusterEvent } from '../api/convert/events.ts';
import { toRedactedEvents } from '../api/convert/events.ts';
import type { ClusterSource } from '../cluster-source.ts';
import type { KubectlCommand } from '../kubectl-output/command-line.ts';
import { inferReplicaSetsFromPods } from '../kubectl-output/infer-owners.ts';
import { mergeEvents } from '../kubectl-output/merge-objects-and-events.ts';
import { normalizeLineEndings } from '../kubectl-output/parse.ts';
import { API_NAMES_BY_KIND, type Kind, type ObjectsByKind, parseKind } from '../model/kinds.ts';
import type { NodeCommandOutput } from '../model/node.ts';
import { type ClusterObject, type ObjectRef, toObjectKey, toObjectRef } from '../model/object.ts';
import { listClaimNames } from '../model/pod.ts';
import { estimateCaptureTime } from './capture-time.ts';
import { findRecordedLog } from './find-recorded-log.ts';
import type { Recording } from './load.ts';
import { indexRecording } from './object-index.ts';
import { findMainNamespace, parseRecordedCommands, type RecordedCommand } from './recorded-commands.ts';
import { replayCustomResources } from './replay-custom-resources.ts';

export interface RecordingReplay {
  source: ClusterSource;
  /** When it was recorded. */
  now: Date;
  /** The namespace and object that the recording was made for. */
  scope: { namespace: string | undefined; target?: Pick<ObjectRef, 'kind' | 'name'> | undefined };
}

/** A missing object of these kinds is reported as a cause, so an incomplete list must not be used. */
const NEEDS_COMPLETE_LIST = new Set<Kind>([
  'ConfigMap',
  'ServiceAccount',
  'Namespace',
  'StorageClass',
  'IngressClass',
  'PersistentVolume',
]);

const appliesToNamespace = (command: KubectlCommand, namespace: string | undefined): boolean =>
  !namespace || (command.namespace ?? namespace) === namespace;

function toNodeOutputs(nodes: NonNullable<Recording['nodes']>, redact: Redact): NodeCommandOutput[] {
  return Object.entries(nodes).flatMap(([node, outputs]) =>
    Object.entries(outputs).map(([command, output]) => {
      const text = redact(normalizeLineEndings(output));
      return {
        node,
        command,
        lines: text.split('\n'),
        observation: { source: `node/${node}/${redact(command)}`, text: () => text },
      };
    }),
  );
}

/** Serves a recording as a cluster source. `fallbackTime` is used if the recording holds no time. */
export function replayRecording(
  recording: Recording,
  redact: Redact,
  requestedNamespace: string | undefined,
  fallbackTime: Date,
): RecordingReplay {
  const entries = parseRecordedCommands(recording.kubectl ?? {}, requestedNamespace);
  const now = recording.capturedAt ? new Date(recording.capturedAt) : (estimateCaptureTime(entries) ?? fallbackTime);
  const objectIndex = indexRecording(entries, { now, redact });
  const logs = entries.filter(({ command }) => command.verb === 'logs');
  const eventEntries = entries.filter(({ command }) => command.kind === 'Event' && command.verb === 'get');
  const reported = new Set<RecordedCommand>();
  let tables: (UnredactedClusterEvent[] | undefined)[] | undefined;

  function listObjects(kind: Kind, namespace: string | undefined): ClusterObject[] {
    const implied =
      kind === 'ReplicaSet' ? inferReplicaSetsFromPods(listObjects('Pod', namespace), objectIndex.exists) : [];
    const all = [...objectIndex.getKind(kind).objects.values(), ...implied];
    return namespace && !API_NAMES_BY_KIND[kind].clusterWide ? all.filter((one) => one.namespace === namespace) : all;
  }

  /** Whether a list that may lack some objects could make one of them seem to be missing. */
  function isPartialListMisleading(kind: Kind, namespace: string | undefined): boolean {
    const lacks = (name: string, { namespace }: ObjectRef): boolean => !objectIndex.exists({ kind, namespace, name });
    if (kind === 'PersistentVolumeClaim') {
      return (listObjects('Pod', namespace) as ObjectsByKind['Pod'][]).some((pod) =>
        listClaimNames(pod).some((claim) => lacks(claim, pod)),
      );
    }
    if (kind !== 'Service') return NEEDS_COMPLETE_LIST.has(kind);
    return (listObjects('Ingress', namespace) as ObjectsByKind['Ingress'][]).some((ingress) =>
      ingress.routes?.some(({ service }) => lacks(service, ingress)),
    );
  }

  function describedEvents(ref: ObjectRef): UnredactedClusterEvent[] | undefined {
    const kind = parseKind(ref.kind);
    return kind && objectIndex.getKind(kind).events.get(toObjectKey(ref));
  }

  const source: ClusterSource = {
    async list<K extends Kind>(kind: K, namespace: string | undefined, node?: string) {
      const objects = listObjects(kind, namespace) as ObjectsByKind[K][];
      if (
        objectIndex.getKind(kind).isComplete(namespace) ||
        (objects.length > 0 && !isPartialListMisleading(kind, namespace))
      )
        return objects;
      const failure = [...objectIndex.unreadable].find(
        ([{ command }]) => command.listedKinds.includes(kind) && appliesToNamespace(command, namespace),
      );
      if (failure) {
        const [entry, { reason }] = failure;
        reported.add(entry);
        throw /forbidden/i.test(reason) ? new KubeApiError(403, reason) : new Error(reason);
      }
      if (kind === 'Pod' && !node)
        throw new Error(`the recording shows no pods${namespace ? ` of the namespace ${namespace}` : ''}`);
      return undefined;
    },

    async events(namespace, about) {
      tables ??= eventEntries.map((entry) =>
        objectIndex.read(entry)?.events.map((event) => {
          const kind = parseKind(event.about.kind);
          return kind && API_NAMES_BY_KIND[kind].clusterWide
            ? { ...event, about: toObjectRef({ ...event.about, namespace: undefined }) }
            : event;
        }),
      );
      const described = about.map(describedEvents);
      const isListed = eventEntries.some(
        ({ command }, index) =>
          tables?.[index] && (command.allNamespaces || command.namespace === (namespace ?? 'default')),
      );
      // A table prints a custom kind in lower case.
      const wanted = new Map(about.map((ref) => [toObjectKey(ref).toLowerCase(), toObjectRef(ref)]));
      const listed = tables.map((table = []) =>
        table.flatMap((event) => {
          const ref = wanted.get(toObjectKey(event.about).toLowerCase());
          return ref ? { ...event, about: ref } : [];
        }),
      );
      const events = mergeEvents(
        described.flatMap((own) => own ?? []),
        listed,
        now,
      );
      return isListed || events.length > 0 || described.some(Boolean) ? toRedactedEvents(events, redact) : undefined;
    },

    custom: replayCustomResources(recording.kubectl ?? {}, entries, { now, redact }),
    log: async (request) => findRecordedLog(request, logs, objectIndex, redact),
    listUnreadableOutputs: (namespace) =>
      [...objectIndex.unreadable].flatMap(([entry, output]) =>
        !reported.has(entry) && appliesToNamespace(entry.command, namespace) ? output : [],
      ),
    maxLogReads: Number.POSITIVE_INFINITY,
    nodeOutputs: recording.nodes ? toNodeOutputs(recording.nodes, redact) : undefined,
    alerts: recording.alerts?.map(({ labels, annotations, expression, generatorURL, startsAt }) => ({
      expression: expression && redact(expression),
      generatorURL: generatorURL && redact(generatorURL),
      startsAt,
      labels: redactRecordValues(labels, redact),
      annotations: redactRecordValues(annotations, redact),
    })),
  };
  const isOfCluster = entries.some(({ command }) => command.allNamespaces && command.listedKinds.includes('Pod'));
  const { namespace, target } = recording.scope ?? { namespace: isOfCluster ? undefined : findMainNamespace(entries) };
  return { source, now, scope: { namespace, target } };
}
