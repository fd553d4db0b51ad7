import type { Tx } from '@dod/store';
import type { Document } from '../document.ts';
import { getLearnedSpaceName } from '../spaces.ts';
import { type DocumentRecord, removeDocuments, saveDocuments, toDocumentRecord } from './documents.ts';

/** A knowledge entry that a person approved. Its text is Markdown, and already redacted. */
interface LearnedEntry {
  /** Shown as its source, such as the draft's id. Indexing the same source again replaces it. */
  source: string;
  title: string;
  text: string;
  /** The team that may read it. Null is everyone. */
  team: string | null;
  /** The alerts and causes that it is the runbook for. */
  names?: string[];
  services?: string[];
}

function toRecord({ team, names = [], services = [], ...rest }: LearnedEntry): DocumentRecord {
  const document: Document = { ...rest, kind: 'learned', space: getLearnedSpaceName(team), urls: [], names, services };
  return toDocumentRecord('drafts', document);
}

/** Call it in the transaction that records the approval. From the commit on, searches find it and diagnoses cite it. */
export async function indexLearnedEntry(tx: Tx, learned: LearnedEntry): Promise<void> {
  await saveDocuments(tx, [toRecord(learned)]);
}

export async function removeLearnedEntry(tx: Tx, source: string): Promise<void> {
  await removeDocuments(tx, [toRecord({ source, title: '', text: '', team: null }).id]);
}
