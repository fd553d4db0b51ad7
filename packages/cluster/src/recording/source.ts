import { type Redact, redactPairs } from '@dod/observations';
import { KubeError } from '../api/client.ts';
import type { SeenEvent } from '../api/convert/events.ts';
import { toEvents } from '../api/convert/events.ts';
import { KINDS, type Kind, kindNamed, type Objects } from '../model/kinds.ts';
import type { NodeOutput } from '../model/node.ts';
import { type ClusterObject, keyOf, type Ref, refOf } from '../model/object.ts';
import { claimsOf } from '../model/pod.ts';
import { type Prometheus, redactSeries } from '../prometheus.ts';
import type { ClusterSource } from '../source.ts';
import type { Command } from '../text/command.ts';
import { mergeEvents } from '../text/merge.ts';
import { cleanText } from '../text/output.ts';
import { impliedReplicaSets } from '../text/owners.ts';
import { captureTime } from './capture-time.ts';
import { createCatalogue } from './catalogue.ts';
import { type Entry, mainNamespace, toEntries } from './entries.ts';
import type { Recording } from './file.ts';
import { recordedLog } from './logs.ts';

export interface Replay {
  source: ClusterSource;
  prometheus: Prometheus | undefined;
  /** When it was recorded. */
  now: Date;
  /** What it is mostly about. */
  scope: { namespace: string | undefined; target?: Pick<Ref, 'kind' | 'name'> | undefined };
}

/** That one of these is not in a list is a finding, so a list that may lack some of them is no list. */
const WHOLE_OR_NOTHING = new Set<Kind>([
  'ConfigMap',
  'ServiceAccount',
  'Namespace',
  'StorageClass',
  'IngressClass',
  'PersistentVolume',
]);

const concerns = (command: Command, namespace: string | undefined): boolean =>
  !namespace || (command.namespace ?? namespace) === namespace;

function toNodeOutputs(nodes: NonNullable<Recording['nodes']>, redact: Redact): NodeOutput[] {
  return Object.entries(nodes).flatMap(([node, outputs]) =>
    Object.entries(outputs).map(([command, output]) => {
      const text = redact(cleanText(output));
      return {
        node,
        command,
        lines: text.split('\n'),
        observation: { source: `node/${node}/${redact(command)}`, text: () => text },
      };
    }),
  );
}

/** A recording as a cluster. `asked` is the namespace of the inquiry, and `today` serves when it holds no time at all. */
export function replay(recording: Recording, redact: Redact, asked: string | undefined, today: Date): Replay {
  const entries = toEntries(recording.kubectl, asked);
  const now = recording.capturedAt ? new Date(recording.capturedAt) : (captureTime(entries) ?? today);
  const catalogue = createCatalogue(entries, { now, redact });
  const logs = entries.filter(({ command }) => command.verb === 'logs');
  const eventEntries = entries.filter(({ command }) => command.kind === 'Event' && command.verb === 'get');
  const reported = new Set<Entry>();
  let tables: (SeenEvent[] | undefined)[] | undefined;

  function objectsOf(kind: Kind, namespace: string | undefined): ClusterObject[] {
    const implied = kind === 'ReplicaSet' ? impliedReplicaSets(objectsOf('Pod', namespace), catalogue.exists) : [];
    const all = [...catalogue.shelf(kind).objects.values(), ...implied];
    return namespace && !KINDS[kind].clusterWide ? all.filter((one) => one.namespace === namespace) : all;
  }

  /** Whether a list that may lack some objects could make one of them seem to be missing. */
  function misleads(kind: Kind, namespace: string | undefined): boolean {
    const lacks = (name: string, { namespace }: Ref): boolean => !catalogue.exists({ kind, namespace, name });
    if (kind === 'PersistentVolumeClaim') {
      return (objectsOf('Pod', namespace) as Objects['Pod'][]).some((pod) =>
        claimsOf(pod).some((claim) => lacks(claim, pod)),
      );
    }
    if (kind !== 'Service') return WHOLE_OR_NOTHING.has(kind);
    return (objectsOf('Ingress', namespace) as Objects['Ingress'][]).some((ingress) =>
      ingress.routes?.some(({ service }) => lacks(service, ingress)),
    );
  }

  function describedEvents(ref: Ref): SeenEvent[] | undefined {
    const kind = kindNamed(ref.kind);
    return kind && catalogue.shelf(kind).events.get(keyOf(ref));
  }

  const source: ClusterSource = {
    async list<K extends Kind>(kind: K, namespace: string | undefined, node?: string) {
      const objects = objectsOf(kind, namespace) as Objects[K][];
      if (catalogue.shelf(kind).isWhole(namespace) || (objects.length > 0 && !misleads(kind, namespace)))
        return objects;
      const failure = [...catalogue.flaws].find(
        ([{ command }]) => command.covers.includes(kind) && concerns(command, namespace),
      );
      if (failure) {
        const [entry, { reason }] = failure;
        reported.add(entry);
        throw /forbidden/i.test(reason) ? new KubeError(403, reason) : new Error(reason);
      }
      if (kind === 'Pod' && !node)
        throw new Error(`the recording shows no pods${namespace ? ` of the namespace ${namespace}` : ''}`);
      return undefined;
    },

    async events(namespace, about) {
      tables ??= eventEntries.map((entry) =>
        catalogue.read(entry)?.events.map((event) => {
          const kind = kindNamed(event.about.kind);
          return kind && KINDS[kind].clusterWide
            ? { ...event, about: refOf({ ...event.about, namespace: undefined }) }
            : event;
        }),
      );
      const described = about.map(describedEvents);
      const isListed = eventEntries.some(
        ({ command }, index) =>
          tables?.[index] && (command.allNamespaces || command.namespace === (namespace ?? 'default')),
      );
      const keys = new Set(about.map(keyOf));
      const listed = tables.map((table) => table?.filter((event) => keys.has(keyOf(event.about))) ?? []);
      const events = mergeEvents(
        described.flatMap((own) => own ?? []),
        listed,
        now,
      );
      return isListed || events.length > 0 || described.some(Boolean) ? toEvents(events, redact) : undefined;
    },

    log: async (request) => recordedLog(request, logs, catalogue, redact),
    flaws: (namespace) =>
      [...catalogue.flaws].flatMap(([entry, flaw]) =>
        !reported.has(entry) && concerns(entry.command, namespace) ? flaw : [],
      ),
    logAllowance: Number.POSITIVE_INFINITY,
    nodeOutputs: recording.nodes ? toNodeOutputs(recording.nodes, redact) : undefined,
    alerts: recording.alerts?.map(({ labels, annotations }) => ({
      labels: redactPairs(labels, redact),
      annotations: redactPairs(annotations, redact),
    })),
  };
  const isOfCluster = entries.some(({ command }) => command.allNamespaces && command.covers.includes('Pod'));
  const { namespace, target } = recording.scope ?? { namespace: isOfCluster ? undefined : mainNamespace(entries) };
  const { metrics } = recording;
  const prometheus =
    metrics && (async (expression: string) => metrics[expression]?.map((one) => redactSeries(one, redact)));
  return { source, prometheus, now, scope: { namespace, target } };
}
