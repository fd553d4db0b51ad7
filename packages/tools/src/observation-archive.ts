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
export interface ObservationArchive {
  /** The text must be redacted already. */
  add(observation: Omit<StoredObservation, 'id'>): StoredObservation;
  /** By id, or else the latest from that source. */
  get(idOrSource: string): StoredObservation | undefined;
  all(): StoredObservation[];
}

export function createObservationArchive(): ObservationArchive {
  const stored: StoredObservation[] = [];
  return {
    add(observation) {
      const entry = { id: `obs-${stored.length + 1}`, ...observation };
      stored.push(entry);
      return entry;
    },
    get: (wanted) => stored.find(({ id }) => id === wanted) ?? stored.findLast(({ source }) => source === wanted),
    all: () => [...stored],
  };
}
