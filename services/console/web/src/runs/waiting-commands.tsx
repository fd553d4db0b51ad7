import type { ReactNode } from 'react';
import type { NodeCommand, Page } from '#api-types';
import { createPostSubmitter } from '../api/client.ts';
import { useApiQuery } from '../api/hooks.ts';
import { ActionButton } from '../components/action-button.tsx';
import { Card } from '../components/layout.tsx';
import { Badge } from '../components/status.tsx';
import { IncidentLink } from '../components/text.tsx';
import { RelativeTime } from '../components/time.tsx';
import { planText, runText } from '../messages/index.ts';
import { PauseBanner } from '../shell/pause.tsx';

const RATING_TONES = { safe: 'neutral', warning: 'warn', dangerous: 'bad' } as const;

function Rating({ rating }: Pick<NodeCommand, 'rating'>): ReactNode {
  return rating ? (
    <Badge tone={RATING_TONES[rating]}>{runText.rating[rating]}</Badge>
  ) : (
    <Badge>{runText.unrated}</Badge>
  );
}

/** Node commands that the audit was not sure of. Nothing is shown while none waits. */
export function WaitingCommands(): ReactNode {
  const { data } = useApiQuery<Page<Omit<NodeCommand, 'output'>>>('/commands', { status: 'waiting' });
  if (!data?.total) return null;
  return (
    <Card title={runText.commands} flush>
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
                label={planText.approve}
                title={planText.approveTitle}
                action={createPostSubmitter(`/commands/${id}/approve`)}
              >
                <PauseBanner />
                <pre>{command}</pre>
                <p>
                  <Rating rating={rating} /> {opinion}
                </p>
                {cluster && <p className="muted">{planText.where(cluster)}</p>}
                <p>{runText.commandHint}</p>
              </ActionButton>
              <ActionButton label={planText.reject} action={createPostSubmitter(`/commands/${id}/reject`)} />
            </div>
          </li>
        ))}
      </ul>
    </Card>
  );
}
