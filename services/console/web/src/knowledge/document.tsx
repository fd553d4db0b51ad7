import type { ReactNode } from 'react';
import { useParams } from 'wouter';
import type { KnowledgeDocument, KnowledgeHit } from '#wire';
import { useApi } from '../api/hooks.ts';
import { Page } from '../parts/layout.tsx';
import { Loaded } from '../parts/loaded.tsx';
import { OutsideLink } from '../parts/text.tsx';
import { shell } from '../words/shell.ts';
import { Markdown } from './markdown.tsx';

type Whole = KnowledgeDocument & { passages: Pick<KnowledgeHit, 'section' | 'text'>[] };

export function DocumentPage(): ReactNode {
  const { id = '' } = useParams();
  const query = useApi<Whole>(`/knowledge/documents/${encodeURIComponent(id)}`);
  return (
    <Page
      title={query.data?.title ?? shell.pages.knowledge}
      aside={query.data && <OutsideLink href={query.data.url}>{query.data.source}</OutsideLink>}
    >
      <article className="card padded stack">
        <Loaded query={query}>
          {({ kind, passages }) =>
            passages.map(({ section, text }, index) => (
              <div key={index} className="stack tight">
                {section && section !== passages[index - 1]?.section && <h2>{section}</h2>}
                <Markdown kind={kind} text={text} />
              </div>
            ))
          }
        </Loaded>
      </article>
    </Page>
  );
}
