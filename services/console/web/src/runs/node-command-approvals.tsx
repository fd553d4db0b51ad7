import type { ReactNode } from 'react';
import type { NodeCommand, Page } from '#api-types';
import { createPostSubmitter } from '../api/client.ts';
import { useApiQuery } from '../api/hooks.ts';
import { ActionButton } from '../components/action-button.tsx';
import { Card } from '../components/layout.tsx';
import { IncidentLink } from '../components/links-and-snippets.tsx';
import { Badge } from '../components/status-indicators.tsx';
import { RelativeTime } from '../components/time.tsx';
import { planLabels, runLabels } from '../messages/index.ts';
import { AutomationPauseBanner } from '../shell/automation-pause.tsx';

const RATING_TONES = { safe: 'neutral', warning: 'warn', dangerous: 'bad' } as const;

function Rating({ rating }: Pick<NodeCommand, 'rating'>): ReactNode {
  return rating ? (
    <Badge tone={RATING_TONES[rating]}>{runLabels.rating[rating]}</Badge>
  ) : (
    <Badge>{runLabels.unrated}</Badge>
  );
}

/** Node commands that the audit was not sure of. Nothing is shown while none waits. */
export function NodeCommandApprovalQueue(): ReactNode {
  const { data } = useApiQuery<Page<Omit<NodeCommand, 'output'>>>('/commands', { status: 'waiting' });
  if (!data?.total) return null;
  return (
    <Card title={runLabels.commands} flush>
      <ul className="list">
        {data.items.map(({ id, command, cluster, incidentId, reason, opinion, rating, createdAt }) => (
          <li key={id} className="stack tight">
            <pre>{command}</pre>
            <p className="muted">
              <Rating rating={rating} /> <RelativeTime time={createdAt} /> ·{' '}
              {incidentId && <IncidentLink id={incidentId} />} {reason} {opinion}
            </p>
            <div className="row">
              <ActionButton
                minRole="admin"
                label={planLabels.approve}
                title={planLabels.approveTitle}
                action={createPostSubmitter(`/commands/${id}/approve`)}
              >
                <AutomationPauseBanner />
                <pre>{command}</pre>
                <p>
                  <Rating rating={rating} /> {opinion}
                </p>
                {cluster && <p className="muted">{planLabels.where(cluster)}</p>}
                <p>{runLabels.commandHint}</p>
              </ActionButton>
              <ActionButton label={planLabels.reject} action={createPostSubmitter(`/commands/${id}/reject`)} />
            </div>
          </li>
        ))}
      </ul>
    </Card>
  );
}
