export const DOCUMENT_KINDS = ['file', 'confluence', 'incident', 'learned', 'built-in'] as const;
export type DocumentKind = (typeof DOCUMENT_KINDS)[number];

export const MAX_DOCUMENT_MB = 5;

/** A page of the knowledge base, from any source. Its text is already redacted. */
export interface Document {
  kind: DocumentKind;
  /** The knowledge space that it belongs to. Teams list the spaces that they may read. */
  space: string;
  /** Where a person finds it: a path, an address or an incident's id. */
  source: string;
  title: string;
  /** Markdown. */
  text: string;
  /** The addresses at which it is published. The first is the one shown. */
  urls: string[];
  /** The alert names and causes that it matches, in addition to its title. */
  names: string[];
  services: string[];
}

/** A piece of a document, as a search or a match gives it. */
export interface Passage extends Pick<Document, 'kind' | 'space' | 'source' | 'title' | 'text'> {
  documentId: string;
  /** The headings above it, below the title. */
  section: string;
  url: string | null;
}

export interface SearchHit extends Passage {
  /** From 0 to 1. */
  score: number;
}

export const formatPassageTitle = ({ title, section }: Pick<Passage, 'title' | 'section'>): string =>
  section ? `${title} › ${section}` : title;
