import type { ReactNode } from 'react';
import type { IncidentDetail, KnowledgeDocument, KnowledgeHit, Page, SimilarIncident } from '#api-types';
import { useApiQuery } from '../api/hooks.ts';
import { Card } from '../components/layout.tsx';
import { ExternalLink, IncidentLink, isWebAddress } from '../components/links-and-snippets.tsx';
import { QueryBoundary } from '../components/query-boundary.tsx';
import { RelativeTime } from '../components/time.tsx';
import { formatPercent } from '../format.ts';
import { SearchResult } from '../knowledge/search-result.tsx';
import { incidentPageLabels, incidentRecordLabels } from '../messages/index.ts';

const MAX_RUNBOOKS = 3;

export function SimilarIncidentsCard({ incident }: { incident: IncidentDetail }): ReactNode {
  return (
    <Card title={incidentPageLabels.similar}>
      <QueryBoundary query={useApiQuery<{ items: SimilarIncident[] }>(`/incidents/${incident.id}/similar`)}>
        {({ items }) =>
          items.length === 0 ? (
            <p className="muted">{incidentPageLabels.noSimilar}</p>
          ) : (
            items.map(({ id, title, createdAt, similarity, cause, fix }) => (
              <div key={id}>
                <p>
                  <IncidentLink id={id} />{' '}
                  <span className="muted">
                    {incidentPageLabels.alike(formatPercent(similarity))} · <RelativeTime time={createdAt} />
                  </span>
                </p>
                <p className="excerpt">{cause ?? title}</p>
                {fix && <p className="muted">{incidentPageLabels.fixedBy(fix)}</p>}
              </div>
            ))
          )
        }
      </QueryBoundary>
    </Card>
  );
}

type Citation = NonNullable<NonNullable<NonNullable<IncidentDetail['diagnosis']>['knowledge']>['runbook']>;

/** A citation holds no id, and a search may not find it, so its document is looked up by its source. */
function CitedRunbook({ cited }: { cited: Citation }): ReactNode {
  const { data } = useApiQuery<Page<KnowledgeDocument>>('/knowledge/documents', { under: cited.source });
  const document = data?.items.find(({ source }) => source === cited.source);
  return (
    <SearchResult
      hit={{ ...cited, kind: document?.kind ?? 'file', documentId: document?.id, space: document?.space }}
    />
  );
}

/** The pages that the alerts link to, whether or not they are indexed, each with the name of one such alert. */
function listLinkedRunbooks({ alerts }: IncidentDetail, cited: Citation | undefined): [url: string, alert: string][] {
  const links = new Map(
    alerts.map(({ name, annotations }) => [(annotations.runbook_url || annotations.runbook || '').trim(), name]),
  );
  return [...links].filter(([url]) => isWebAddress(url) && url !== cited?.url).slice(0, MAX_RUNBOOKS);
}

export function RunbooksCard({ incident }: { incident: IncidentDetail }): ReactNode {
  const { title, labels, team, subject, diagnosis } = incident;
  const q = [labels.alertname ?? title, diagnosis?.findings[0]?.cause].join(' ').slice(0, 500).toWellFormed();
  const appliesTo = subject?.name ?? labels.service;
  const query = useApiQuery<{ items: KnowledgeHit[] }>('/knowledge/search', { q, team, appliesTo, limit: 10 });
  const cited = diagnosis?.knowledge?.runbook;
  const linked = listLinkedRunbooks(incident, cited);
  return (
    <Card title={incidentPageLabels.runbooks}>
      {linked.map(([url, alert]) => (
        <div key={url}>
          <ExternalLink href={url}>
            <strong>{incidentRecordLabels.linkedRunbook(alert)}</strong>
          </ExternalLink>
          <p className="truncate muted">{url}</p>
        </div>
      ))}
      {cited && <CitedRunbook cited={cited} />}
      <QueryBoundary query={query}>
        {({ items }) => {
          const hits = items
            .filter(({ kind, source }) => kind !== 'incident' && source !== cited?.source)
            .filter((hit, index, all) => all.findIndex((one) => one.source === hit.source) === index)
            .slice(0, cited ? MAX_RUNBOOKS - 1 : MAX_RUNBOOKS);
          if (!cited && linked.length + hits.length === 0)
            return <p className="muted">{incidentPageLabels.noRunbooks}</p>;
          return hits.map((hit) => <SearchResult key={hit.source} hit={hit} />);
        }}
      </QueryBoundary>
    </Card>
  );
}
