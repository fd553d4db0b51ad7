import type { ReactNode } from 'react';
import type { IncidentDetail, KnowledgeHit, SimilarIncident } from '#wire';
import { useApi } from '../api/hooks.ts';
import { Hit } from '../knowledge/hit.tsx';
import { Card } from '../parts/layout.tsx';
import { Loaded } from '../parts/loaded.tsx';
import { IncidentLink } from '../parts/text.tsx';
import { Ago } from '../parts/time.tsx';
import { percent } from '../words/format.ts';
import { incident as words } from '../words/incident.ts';

const MOST_RUNBOOKS = 3;

export function Similar({ incident }: { incident: IncidentDetail }): ReactNode {
  return (
    <Card title={words.similar}>
      <Loaded query={useApi<{ items: SimilarIncident[] }>(`/incidents/${incident.id}/similar`)}>
        {({ items }) =>
          items.length === 0 ? (
            <p className="faint">{words.noSimilar}</p>
          ) : (
            items.map(({ id, title, createdAt, similarity, cause, fix }) => (
              <div key={id}>
                <p>
                  <IncidentLink id={id} />{' '}
                  <span className="faint">
                    {words.alike(percent(similarity))} · <Ago time={createdAt} />
                  </span>
                </p>
                <p className="excerpt">{cause ?? title}</p>
                {fix && <p className="faint">{words.fixedBy(fix)}</p>}
              </div>
            ))
          )
        }
      </Loaded>
    </Card>
  );
}

export function Runbooks({ incident: { title, labels, team, diagnosis } }: { incident: IncidentDetail }): ReactNode {
  const q = [labels.alertname ?? title, diagnosis?.findings[0]?.cause].join(' ').slice(0, 500).toWellFormed();
  return (
    <Card title={words.runbooks}>
      <Loaded query={useApi<{ items: KnowledgeHit[] }>('/knowledge/search', { q, team, limit: 10 })}>
        {({ items }) => {
          // The section that the card cites comes first, even if only the alert's runbook_url leads to it.
          const cited = diagnosis?.knowledge?.runbook;
          const first = cited
            ? [{ kind: 'file' as const, ...items.find(({ source }) => source === cited.source), ...cited }]
            : [];
          const hits = [...first, ...items]
            .filter(({ kind }) => kind !== 'incident')
            .filter((hit, index, all) => all.findIndex((one) => one.source === hit.source) === index);
          if (hits.length === 0) return <p className="faint">{words.noRunbooks}</p>;
          return hits.slice(0, MOST_RUNBOOKS).map((hit) => <Hit key={hit.source} hit={hit} />);
        }}
      </Loaded>
    </Card>
  );
}
