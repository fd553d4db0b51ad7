import type { ReactNode } from 'react';
import type { KnowledgeHit, KnowledgeSource } from '#wire';
import { useApi } from '../api/hooks.ts';
import { TabFilter, TextFilter, useFilters } from '../parts/filters.tsx';
import { Card, Empty, Page, Table } from '../parts/layout.tsx';
import { Loaded } from '../parts/loaded.tsx';
import { Ago } from '../parts/time.tsx';
import { count } from '../words/format.ts';
import { knowledge } from '../words/knowledge.ts';
import { shell } from '../words/shell.ts';
import { Hit } from './hit.tsx';
import { Review } from './review.tsx';

function Hits({ q }: { q: string }): ReactNode {
  return (
    <div className="card">
      <Loaded query={useApi<{ items: KnowledgeHit[] }>('/knowledge/search', { q, limit: 20 })}>
        {({ items }) =>
          items.length === 0 ? (
            <Empty title={knowledge.noHits}>{knowledge.noHitsHint}</Empty>
          ) : (
            <ul className="list">
              {items.map((hit, index) => (
                <li key={index}>
                  <Hit hit={hit} />
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
    </div>
  );
}

function Sources(): ReactNode {
  return (
    <Card title={knowledge.sources} aside={<span className="faint">{knowledge.addHint}</span>} flush>
      <Loaded query={useApi<{ items: KnowledgeSource[] }>('/knowledge/sources')}>
        {({ items }) => (
          <Table head={knowledge.sourcesHead}>
            {items.map(({ origin, documents, syncedAt, problems }) => (
              <tr key={origin}>
                <td className="fill">
                  {origin}
                  {problems.length > 0 && <p className="notice warn">{problems.join('\n')}</p>}
                </td>
                <td data-label={knowledge.sourcesHead[1]}>{count(documents)}</td>
                <td className="faint">{syncedAt && <Ago time={syncedAt} />}</td>
              </tr>
            ))}
          </Table>
        )}
      </Loaded>
    </Card>
  );
}

export function KnowledgePage(): ReactNode {
  const { q, view } = useFilters('q', 'view');
  return (
    <Page
      title={shell.pages.knowledge}
      aside={<TabFilter name="view" label={knowledge.view} choices={knowledge.views} />}
    >
      {view === 'review' ? (
        <Review />
      ) : (
        <>
          <search className="filters">
            <TextFilter name="q" label={knowledge.search} />
          </search>
          {q ? <Hits q={q} /> : <Sources />}
        </>
      )}
    </Page>
  );
}
