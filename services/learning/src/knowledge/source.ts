import type { Filing } from '@dod/knowledge/postgres';

/** A document that the index holds from a source. */
interface Held {
  id: string;
  source: string;
  version: string;
}

export interface Changes {
  /** New and changed documents. Any that turn out to be unchanged are skipped. */
  filings: Filing[];
  /** The ids of those that no longer exist. */
  gone: string[];
  problems: string[];
}

export interface Visit {
  held(this: void): Promise<Held[]>;
  /** When it was last synced, unless it is to be read whole. */
  since: Date | undefined;
  signal: AbortSignal;
  onRead(this: void, done: number): void;
}

export interface Source {
  origin: string;
  /** How often it is read, in milliseconds. */
  interval: number;
  /** Reads everything before anything is written, so that a failure leaves the index as it was. */
  read(visit: Visit): Promise<Changes>;
}

export function goneFrom(held: Held[], present: Pick<Filing, 'id'>[]): string[] {
  const ids = new Set(present.map(({ id }) => id));
  return held.flatMap(({ id }) => (ids.has(id) ? [] : id));
}
