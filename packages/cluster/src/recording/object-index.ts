import { errorMessage } from '@dod/runtime';
import { withObservation } from '../api/convert/common-fields.ts';
import type { UnredactedClusterEvent } from '../api/convert/events.ts';
import type { UnreadableOutput } from '../cluster-source.ts';
import { showsOnlyCustomResources } from '../kubectl-output/command-line.ts';
import { inferOwnerFromName } from '../kubectl-output/infer-owners.ts';
import { clampEventToObjectCreation, mergeObjectViews } from '../kubectl-output/merge-objects-and-events.ts';
import {
  DETAIL_RANK_BY_OUTPUT_FORMAT,
  type ParsedKubectlOutput,
  type PartialObjectView,
  parseKubectlOutput,
} from '../kubectl-output/parse.ts';
import type { KubectlOutputContext } from '../kubectl-output/value-parsers.ts';
import { API_NAMES_BY_KIND, type Kind } from '../model/kinds.ts';
import { type ClusterObject, type ObjectRef, toObjectKey } from '../model/object.ts';
import type { RecordedCommand } from './recorded-commands.ts';

/** The objects of one kind, merged from every recorded output. */
interface KindIndex {
  objects: Map<string, ClusterObject>;
  /** The events in each object's description, by its key. */
  events: Map<string, UnredactedClusterEvent[]>;
  /** Whether some output lists every object of a namespace, or with none given, of the cluster. */
  isComplete(namespace: string | undefined): boolean;
}

export interface RecordingIndex {
  getKind(this: void, kind: Kind): KindIndex;
  /** Returns undefined if the output cannot be parsed. */
  read(entry: RecordedCommand): ParsedKubectlOutput | undefined;
  exists(this: void, ref: ObjectRef): boolean;
  /** The outputs that could not be parsed, each with the reason. */
  unreadable: Map<RecordedCommand, UnreadableOutput>;
}

/** Parses the outputs about a kind the first time that it is asked for. */
export function indexRecording(entries: RecordedCommand[], context: KubectlOutputContext): RecordingIndex {
  const indexByKind = new Map<Kind, KindIndex>();
  const unreadable = new Map<RecordedCommand, UnreadableOutput>();

  const outputs = new Map<RecordedCommand, ParsedKubectlOutput | undefined>();

  /** An output of several kinds is asked for once for each, and parsed only once. */
  function read(entry: RecordedCommand): ParsedKubectlOutput | undefined {
    if (!outputs.has(entry)) outputs.set(entry, parse(entry));
    return outputs.get(entry);
  }

  function parse(entry: RecordedCommand): ParsedKubectlOutput | undefined {
    try {
      return parseKubectlOutput(entry.command, entry.text, context);
    } catch (error) {
      unreadable.set(entry, { command: context.redact(entry.line), reason: errorMessage(error) });
      return undefined;
    }
  }

  function indexKind(kind: Kind): KindIndex {
    const whole = new Set<string | undefined>();
    const isComplete = (namespace: string | undefined): boolean => whole.has(undefined) || whole.has(namespace);
    const seen = new Map<string, { namespace: string | undefined; sightings: PartialObjectView[] }>();
    const relevant = entries.filter(
      ({ command }) => command.verb !== 'logs' && !showsOnlyCustomResources(command) && (command.kind ?? kind) === kind,
    );
    const isListing = ({ command }: RecordedCommand): boolean => command.listedKinds.includes(kind);
    for (const entry of [...relevant.filter(isListing), ...relevant.filter((one) => !isListing(one))]) {
      const { command } = entry;
      const scope = API_NAMES_BY_KIND[kind].clusterWide || command.allNamespaces ? undefined : command.namespace;
      // A filtered list may be from another moment, so it must not add pods to a complete list.
      const isSelection = !isListing(entry) && !command.name && command.verb === 'get' && isComplete(scope);
      const output = read(entry);
      if (isSelection) unreadable.delete(entry);
      if (output && isListing(entry)) whole.add(scope);
      for (const view of output?.objects.filter((one) => one.kind === kind) ?? []) {
        const namespace = API_NAMES_BY_KIND[kind].clusterWide ? undefined : (view.fields.namespace ?? scope);
        const key = toObjectKey({ kind, namespace, name: view.name });
        if (!seen.has(key) && !(isSelection && view.detail === DETAIL_RANK_BY_OUTPUT_FORMAT.table))
          seen.set(key, { namespace, sightings: [] });
        seen.get(key)?.sightings.push(view);
      }
    }

    const shelf: KindIndex = { objects: new Map(), events: new Map(), isComplete };
    for (const [key, { namespace, sightings: views }] of seen) {
      const merged = mergeObjectViews(views, namespace);
      const owner = merged.owner === undefined ? inferOwnerFromName(merged, exists) : undefined;
      const { observation: _, ...fields } = merged;
      shelf.objects.set(key, owner ? withObservation({ ...fields, owner }) : merged);
      const events = views.find((one) => one.events)?.events;
      if (events)
        shelf.events.set(
          key,
          events.map((event) =>
            clampEventToObjectCreation(merged.createdAt, { ...event, about: { ...event.about, namespace } }),
          ),
        );
    }
    return shelf;
  }

  function shelf(kind: Kind): KindIndex {
    const filled = indexByKind.get(kind) ?? indexKind(kind);
    indexByKind.set(kind, filled);
    return filled;
  }

  const exists = (ref: ObjectRef): boolean => shelf(ref.kind as Kind).objects.has(toObjectKey(ref));
  return { getKind: shelf, read, exists, unreadable };
}
