import type { ReactNode } from 'react';
import type { KnowledgeHit, KnowledgeSource } from '#api-types';
import { useApiQuery } from '../api/hooks.ts';
import { TabFilter, TextFilter, useUrlFilters } from '../components/filters.tsx';
import { Card, EmptyState, PageLayout, Table } from '../components/layout.tsx';
import { QueryResult } from '../components/query-result.tsx';
import { RelativeTime } from '../components/time.tsx';
import { formatNumber } from '../format.ts';
import { commonText, knowledgeText } from '../messages/index.ts';
import { ApprovedDrafts, ReviewQueue } from './review.tsx';
import { SearchResult } from './search-result.tsx';

function SearchResults({ q }: { q: string }): ReactNode {
  return (
    <div className="card">
      <QueryResult query={useApiQuery<{ items: KnowledgeHit[] }>('/knowledge/search', { q, limit: 20 })}>
        {({ items }) =>
          items.length === 0 ? (
            <EmptyState title={knowledgeText.noHits}>{knowledgeText.noHitsHint}</EmptyState>
          ) : (
            <ul className="list">
              {items.map((hit, index) => (
                <li key={index}>
                  <SearchResult hit={hit} />
                </li>
              ))}
            </ul>
          )
        }
      </QueryResult>
    </div>
  );
}

function Sources(): ReactNode {
  return (
    <Card title={knowledgeText.sources} aside={<span className="muted">{knowledgeText.addHint}</span>} flush>
      <QueryResult query={useApiQuery<{ items: KnowledgeSource[] }>('/knowledge/sources')}>
        {({ items }) => (
          <Table head={knowledgeText.sourcesHead}>
            {items.map(({ origin, documents, syncedAt, problems }) => (
              <tr key={origin}>
                <td className="grow">
                  {origin}
                  {problems.length > 0 && <p className="notice warn">{problems.join('\n')}</p>}
                </td>
                <td data-label={knowledgeText.sourcesHead[1]}>{formatNumber(documents)}</td>
                <td className="muted">{syncedAt && <RelativeTime time={syncedAt} />}</td>
              </tr>
            ))}
          </Table>
        )}
      </QueryResult>
    </Card>
  );
}

export function KnowledgePage(): ReactNode {
  const { q, view } = useUrlFilters('q', 'view');
  return (
    <PageLayout
      title={commonText.pages.knowledge}
      aside={<TabFilter name="view" label={knowledgeText.view} choices={knowledgeText.views} />}
    >
      {view === 'review' && <ReviewQueue />}
      {view === 'approved' && <ApprovedDrafts />}
      {view !== 'review' && view !== 'approved' && (
        <>
          <search className="filters">
            <TextFilter name="q" label={knowledgeText.search} />
          </search>
          {q ? <SearchResults q={q} /> : <Sources />}
        </>
      )}
    </PageLayout>
  );
}
