import type { ReactNode } from 'react';
import type { IncidentDetail, KnowledgeHit, SimilarIncident } from '#api-types';
import { useApiQuery } from '../api/hooks.ts';
import { Card } from '../components/layout.tsx';
import { QueryResult } from '../components/query-result.tsx';
import { IncidentLink } from '../components/text.tsx';
import { RelativeTime } from '../components/time.tsx';
import { formatPercent } from '../format.ts';
import { SearchResult } from '../knowledge/search-result.tsx';
import { incidentText } from '../messages/index.ts';

const MAX_RUNBOOKS = 3;

export function SimilarIncidentsCard({ incident }: { incident: IncidentDetail }): ReactNode {
  return (
    <Card title={incidentText.similar}>
      <QueryResult query={useApiQuery<{ items: SimilarIncident[] }>(`/incidents/${incident.id}/similar`)}>
        {({ items }) =>
          items.length === 0 ? (
            <p className="muted">{incidentText.noSimilar}</p>
          ) : (
            items.map(({ id, title, createdAt, similarity, cause, fix }) => (
              <div key={id}>
                <p>
                  <IncidentLink id={id} />{' '}
                  <span className="muted">
                    {incidentText.alike(formatPercent(similarity))} · <RelativeTime time={createdAt} />
                  </span>
                </p>
                <p className="excerpt">{cause ?? title}</p>
                {fix && <p className="muted">{incidentText.fixedBy(fix)}</p>}
              </div>
            ))
          )
        }
      </QueryResult>
    </Card>
  );
}

export function RunbooksCard({
  incident: { title, labels, team, diagnosis },
}: {
  incident: IncidentDetail;
}): ReactNode {
  const q = [labels.alertname ?? title, diagnosis?.findings[0]?.cause].join(' ').slice(0, 500).toWellFormed();
  return (
    <Card title={incidentText.runbooks}>
      <QueryResult query={useApiQuery<{ items: KnowledgeHit[] }>('/knowledge/search', { q, team, limit: 10 })}>
        {({ items }) => {
          // The section that the card cites comes first, even if only the alert's runbook_url leads to it.
          const cited = diagnosis?.knowledge?.runbook;
          const first = cited
            ? [{ kind: 'file' as const, ...items.find(({ source }) => source === cited.source), ...cited }]
            : [];
          const hits = [...first, ...items]
            .filter(({ kind }) => kind !== 'incident')
            .filter((hit, index, all) => all.findIndex((one) => one.source === hit.source) === index);
          if (hits.length === 0) return <p className="muted">{incidentText.noRunbooks}</p>;
          return hits.slice(0, MAX_RUNBOOKS).map((hit) => <SearchResult key={hit.source} hit={hit} />);
        }}
      </QueryResult>
    </Card>
  );
}
