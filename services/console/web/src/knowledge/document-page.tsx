import type { ReactNode } from 'react';
import { useParams } from 'wouter';
import type { KnowledgeDocument, KnowledgeHit } from '#api-types';
import { useApiQuery } from '../api/hooks.ts';
import { PageLayout } from '../components/layout.tsx';
import { ExternalLink } from '../components/links-and-snippets.tsx';
import { QueryBoundary } from '../components/query-boundary.tsx';
import { commonLabels } from '../messages/index.ts';
import { PassageText } from './markdown.tsx';

type DocumentWithPassages = KnowledgeDocument & { passages: Pick<KnowledgeHit, 'section' | 'text'>[] };

export function DocumentPage(): ReactNode {
  const { id = '' } = useParams();
  const query = useApiQuery<DocumentWithPassages>(`/knowledge/documents/${encodeURIComponent(id)}`);
  return (
    <PageLayout
      title={query.data?.title ?? commonLabels.pages.knowledge}
      aside={query.data && <ExternalLink href={query.data.url}>{query.data.source}</ExternalLink>}
    >
      <article className="card padded stack">
        <QueryBoundary query={query}>
          {({ kind, passages }) =>
            passages.map(({ section, text }, index) => (
              <div key={index} className="stack tight">
                {section && section !== passages[index - 1]?.section && <h2>{section}</h2>}
                <PassageText kind={kind} text={text} />
              </div>
            ))
          }
        </QueryBoundary>
      </article>
    </PageLayout>
  );
}
