import type { DocumentKind, Passage } from '../document.ts';

/** A boolean query over the terms of a chunk. */
export type TermCondition = string | { all: TermCondition[] } | { any: TermCondition[] } | { not: TermCondition };

export interface ChunkCandidate {
  /** Ids increase from the start of a document to its end. */
  id: number;
  title: string;
  kind: DocumentKind;
  length: number;
  /** How often it holds each of the terms that were asked about. */
  terms: Map<string, number>;
}

/** Where chunks are kept: in Postgres, or in memory for a command that has no database. Ranking is the same for both. */
export interface ChunkIndex {
  /** How many chunks hold each term. One that none holds is left out. */
  count(terms: string[]): Promise<Map<string, number>>;
  /** Returns up to `most` chunks for each condition, in no particular order. */
  find(conditions: TermCondition[], terms: string[], most: number): Promise<ChunkCandidate[]>;
  read(ids: number[]): Promise<Map<number, Passage>>;
  /** The chunks that are closest in meaning, each with a closeness from 0 to 1. */
  nearest?: ((query: string, filter: TermCondition) => Promise<(ChunkCandidate & { closeness: number })[]>) | undefined;
}
