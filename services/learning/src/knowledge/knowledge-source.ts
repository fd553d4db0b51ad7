import type { DocumentRecord } from '@dod/knowledge/postgres';

/** A document that the index holds from a source. */
interface IndexedDocument {
  id: string;
  source: string;
  version: string;
}

export interface KnowledgeSourceChanges {
  /** New and changed documents. Any that turn out to be unchanged are skipped. */
  records: DocumentRecord[];
  /** The ids of those that no longer exist. */
  gone: string[];
  problems: string[];
}

export interface KnowledgeSourceReadContext {
  listIndexed(this: void): Promise<IndexedDocument[]>;
  /** When it was last synced, unless it is to be read whole. */
  since: Date | undefined;
  signal: AbortSignal;
  onRead(this: void, done: number): void;
}

export interface KnowledgeSource {
  origin: string;
  /** How often it is read, in milliseconds. */
  interval: number;
  /** Reads everything before anything is written, so that a failure leaves the index as it was. */
  read(visit: KnowledgeSourceReadContext): Promise<KnowledgeSourceChanges>;
}

export function findRemovedDocumentIds(indexed: IndexedDocument[], present: Pick<DocumentRecord, 'id'>[]): string[] {
  const ids = new Set(present.map(({ id }) => id));
  return indexed.flatMap(({ id }) => (ids.has(id) ? [] : id));
}
