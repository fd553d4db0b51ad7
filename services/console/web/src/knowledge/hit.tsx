import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { KnowledgeHit } from '#wire';
import { Excerpt } from './markdown.tsx';

export function Hit({ hit: { documentId, title, section, space, kind, text } }: { hit: KnowledgeHit }): ReactNode {
  return (
    <div>
      <div className="row">
        <Link href={`/knowledge/${encodeURIComponent(documentId)}`}>
          <strong>{title}</strong>
        </Link>
        <span className="faint">{[section, space].filter(Boolean).join(' · ')}</span>
      </div>
      <Excerpt kind={kind} text={text} />
    </div>
  );
}
