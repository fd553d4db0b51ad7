import type { ReactNode } from 'react';
import type { KnowledgeHit, KnowledgeSource } from '#api-types';
import { useApiQuery } from '../api/hooks.ts';
import { TabFilter, TextFilter, useUrlFilters } from '../components/filters.tsx';
import { Card, EmptyState, PageLayout, Table } from '../components/layout.tsx';
import { QueryBoundary } from '../components/query-boundary.tsx';
import { RelativeTime } from '../components/time.tsx';
import { formatNumber } from '../format.ts';
import { commonLabels, knowledgeLabels } from '../messages/index.ts';
import { ApprovedDrafts, ReviewQueue } from './review-queue.tsx';
import { SearchResult } from './search-result.tsx';

function SearchResults({ q }: { q: string }): ReactNode {
  return (
    <div className="card">
      <QueryBoundary query={useApiQuery<{ items: KnowledgeHit[] }>('/knowledge/search', { q, limit: 20 })}>
        {({ items }) =>
          items.length === 0 ? (
            <EmptyState title={knowledgeLabels.noHits}>{knowledgeLabels.noHitsHint}</EmptyState>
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
      </QueryBoundary>
    </div>
  );
}

function Sources(): ReactNode {
  return (
    <Card title={knowledgeLabels.sources} aside={<span className="muted">{knowledgeLabels.addHint}</span>} flush>
      <QueryBoundary query={useApiQuery<{ items: KnowledgeSource[] }>('/knowledge/sources')}>
        {({ items }) => (
          <Table head={knowledgeLabels.sourcesHead}>
            {items.map(({ origin, documents, syncedAt, problems }) => (
              <tr key={origin}>
                <td className="grow">
                  {origin}
                  {problems.length > 0 && <p className="notice warn">{problems.join('\n')}</p>}
                </td>
                <td data-label={knowledgeLabels.sourcesHead[1]}>{formatNumber(documents)}</td>
                <td className="muted">{syncedAt && <RelativeTime time={syncedAt} />}</td>
              </tr>
            ))}
          </Table>
        )}
      </QueryBoundary>
    </Card>
  );
}

export function KnowledgePage(): ReactNode {
  const { q, view } = useUrlFilters('q', 'view');
  return (
    <PageLayout
      title={commonLabels.pages.knowledge}
      aside={<TabFilter name="view" label={knowledgeLabels.view} choices={knowledgeLabels.views} />}
    >
      {view === 'review' && <ReviewQueue />}
      {view === 'approved' && <ApprovedDrafts />}
      {view !== 'review' && view !== 'approved' && (
        <>
          <search className="filters">
            <TextFilter name="q" label={knowledgeLabels.search} />
          </search>
          {q ? <SearchResults q={q} /> : <Sources />}
        </>
      )}
    </PageLayout>
  );
}
