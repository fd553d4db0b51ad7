import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { KnowledgeHit } from '#wire';
import { Excerpt } from './markdown.tsx';

type Shown = Pick<KnowledgeHit, 'title' | 'section' | 'kind' | 'text'> &
  Partial<Pick<KnowledgeHit, 'documentId' | 'space'>>;

export function Hit({ hit: { documentId, title, section, space, kind, text } }: { hit: Shown }): ReactNode {
  const name = <strong>{title}</strong>;
  return (
    <div>
      <div className="row">
        {documentId ? <Link href={`/knowledge/${encodeURIComponent(documentId)}`}>{name}</Link> : name}
        <span className="faint">{[section, space].filter(Boolean).join(' · ')}</span>
      </div>
      <Excerpt kind={kind} text={text} />
    </div>
  );
}
