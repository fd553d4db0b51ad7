import { messageOf } from '@dod/runtime';
import type { SeenEvent } from '../api/convert/events.ts';
import { observed } from '../api/convert/object.ts';
import { KINDS, type Kind } from '../model/kinds.ts';
import { type ClusterObject, keyOf, type Ref } from '../model/object.ts';
import type { Flaw } from '../source.ts';
import { mergeSightings, notBefore } from '../text/merge.ts';
import { DETAIL, type Output, readOutput, type Sighting } from '../text/output.ts';
import { ownerByName } from '../text/owners.ts';
import type { Reading } from '../text/values.ts';
import type { Entry } from './entries.ts';

/** All that the outputs say about one kind. */
export interface Shelf {
  objects: Map<string, ClusterObject>;
  /** The events in each object's description, by its key. */
  events: Map<string, SeenEvent[]>;
  /** Whether some output lists every object of a namespace, or with none given, of the cluster. */
  isWhole(namespace: string | undefined): boolean;
}

export interface Catalogue {
  shelf(this: void, kind: Kind): Shelf;
  /** Undefined when it cannot be understood. */
  read(entry: Entry): Output | undefined;
  exists(this: void, ref: Ref): boolean;
  /** Why, for each entry that was read and not understood. */
  flaws: Map<Entry, Flaw>;
}

/** Parses the outputs about a kind the first time that it is asked for. */
export function createCatalogue(entries: Entry[], reading: Reading): Catalogue {
  const shelves = new Map<Kind, Shelf>();
  const flaws = new Map<Entry, Flaw>();

  function read(entry: Entry): Output | undefined {
    try {
      return readOutput(entry.command, entry.text, reading);
    } catch (error) {
      flaws.set(entry, { command: reading.redact(entry.line), reason: messageOf(error) });
      return undefined;
    }
  }

  function fill(kind: Kind): Shelf {
    const whole = new Set<string | undefined>();
    const isWhole = (namespace: string | undefined): boolean => whole.has(undefined) || whole.has(namespace);
    const seen = new Map<string, { namespace: string | undefined; sightings: Sighting[] }>();
    const relevant = entries.filter(({ command }) => command.verb !== 'logs' && (command.kind ?? kind) === kind);
    const isListing = ({ command }: Entry): boolean => command.covers.includes(kind);
    for (const entry of [...relevant.filter(isListing), ...relevant.filter((one) => !isListing(one))]) {
      const { command } = entry;
      const scope = KINDS[kind].clusterWide || command.allNamespaces ? undefined : command.namespace;
      // A selection that was printed at another moment would add pods that never ran beside those of the full list.
      const isSelection = !isListing(entry) && !command.name && command.verb === 'get' && isWhole(scope);
      const output = read(entry);
      if (isSelection) flaws.delete(entry);
      if (output && isListing(entry)) whole.add(scope);
      for (const sighting of output?.objects.filter((one) => one.kind === kind) ?? []) {
        const namespace = KINDS[kind].clusterWide ? undefined : (sighting.facts.namespace ?? scope);
        const key = keyOf({ kind, namespace, name: sighting.name });
        if (!seen.has(key) && !(isSelection && sighting.detail === DETAIL.table))
          seen.set(key, { namespace, sightings: [] });
        seen.get(key)?.sightings.push(sighting);
      }
    }

    const shelf: Shelf = { objects: new Map(), events: new Map(), isWhole };
    for (const [key, { namespace, sightings }] of seen) {
      const merged = mergeSightings(sightings, namespace);
      const owner = merged.owner === undefined ? ownerByName(merged, exists) : undefined;
      const { observation: _, ...fields } = merged;
      shelf.objects.set(key, owner ? observed({ ...fields, owner }) : merged);
      const events = sightings.find((one) => one.events)?.events;
      if (events)
        shelf.events.set(
          key,
          events.map((event) => notBefore(merged.createdAt, { ...event, about: { ...event.about, namespace } })),
        );
    }
    return shelf;
  }

  function shelf(kind: Kind): Shelf {
    const filled = shelves.get(kind) ?? fill(kind);
    shelves.set(kind, filled);
    return filled;
  }

  const exists = (ref: Ref): boolean => shelf(ref.kind as Kind).objects.has(keyOf(ref));
  return { shelf, read, exists, flaws };
}
