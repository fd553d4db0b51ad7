import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { KnowledgeHit } from '#api-types';
import { ExternalLink } from '../components/links-and-snippets.tsx';
import { PassageExcerpt } from './markdown.tsx';

type DisplayedHit = Pick<KnowledgeHit, 'title' | 'section' | 'kind' | 'text'> &
  Partial<Pick<KnowledgeHit, 'documentId' | 'space' | 'url'>>;

export function SearchResult({
  hit: { documentId, title, section, space, kind, text, url = null },
}: {
  hit: DisplayedHit;
}): ReactNode {
  const name = <strong>{title}</strong>;
  return (
    <div>
      <div className="row">
        {documentId ? (
          <Link href={`/knowledge/${encodeURIComponent(documentId)}`}>{name}</Link>
        ) : (
          <ExternalLink href={url}>{name}</ExternalLink>
        )}
        <span className="muted">{[section, space].filter(Boolean).join(' · ')}</span>
      </div>
      <PassageExcerpt kind={kind} text={text} />
    </div>
  );
}
