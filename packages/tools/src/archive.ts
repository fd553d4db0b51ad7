import type { Observation } from '@dod/observations';

/** What a tool gave, redacted. Only `summary` enters a prompt. */
export interface StoredObservation {
  /** Such as `obs-3`. */
  id: string;
  source: string;
  raw: string;
  structured?: unknown;
  summary: string;
  /** The call was refused or failed, and the text says why. That is no evidence, as it may repeat the arguments. */
  failed?: true;
}

/** The observations of one investigation or question. */
export interface Archive {
  /** The text must be redacted already. Words that are in `args` cannot be quoted from it, as `echo` would prove anything. */
  add(observation: Omit<StoredObservation, 'id'>, args?: unknown): StoredObservation;
  /** By id, or else the latest from that source. */
  get(idOrSource: string): StoredObservation | undefined;
  all(): StoredObservation[];
  /** The observation whose raw text holds these very words: the one named if it does, or else the latest that does. */
  holding(words: string, idOrSource?: string): Observation | undefined;
}

export function createArchive(): Archive {
  const stored: StoredObservation[] = [];
  const asked = new Map<StoredObservation, string>();
  const get = (wanted: string | undefined): StoredObservation | undefined =>
    stored.find(({ id }) => id === wanted) ?? stored.findLast(({ source }) => source === wanted);
  return {
    add(observation, args) {
      const entry = { id: `obs-${stored.length + 1}`, ...observation };
      stored.push(entry);
      asked.set(entry, Object.values(args ?? {}).join('\n'));
      return entry;
    },
    get,
    all: () => [...stored],
    holding(words, idOrSource) {
      const quote = words.trim();
      const found = [...stored, get(idOrSource)].findLast(
        (one) => one && !one.failed && one.raw.includes(quote) && !asked.get(one)?.includes(quote),
      );
      return found && quote ? { source: found.source, text: () => found.raw } : undefined;
    },
  };
}
