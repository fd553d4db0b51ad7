import { type ReactNode, useState } from 'react';
import type { DeadLetter, Overview, Page } from '#api-types';
import { createPostSubmitter } from '../api/client.ts';
import { useApiQuery } from '../api/hooks.ts';
import { useHasRole } from '../api/session.ts';
import { ActionButton } from '../components/action-button.tsx';
import { Dialog } from '../components/dialog.tsx';
import { Card, EmptyState } from '../components/layout.tsx';
import { QueryBoundary } from '../components/query-boundary.tsx';
import { StatusLabel } from '../components/status-indicators.tsx';
import { RelativeTime } from '../components/time.tsx';
import { formatNumber } from '../format.ts';
import { commonLabels, overviewLabels } from '../messages/index.ts';

function DeadLetters(): ReactNode {
  return (
    <QueryBoundary query={useApiQuery<Page<DeadLetter>>('/dead-letters')}>
      {({ items, total }) => (
        <div className="stack">
          {total === 0 && <EmptyState title={overviewLabels.noDeadLetters} />}
          {items.map(({ id, at, subject, error, item }) => (
            <div key={id} className="finding stack tight">
              <div className="row space-between">
                <span>
                  <code>{subject}</code> · <RelativeTime time={at} />
                </span>
                <ActionButton
                  label={overviewLabels.replay}
                  action={createPostSubmitter(`/dead-letters/${id}/replay`)}
                />
              </div>
              <p className="notice bad">{error}</p>
              <details>
                <summary>{overviewLabels.message}</summary>
                <pre>{JSON.stringify(item, null, 2)}</pre>
              </details>
            </div>
          ))}
          {total > items.length && (
            <p className="muted">{commonLabels.shown(formatNumber(items.length), formatNumber(total))}</p>
          )}
        </div>
      )}
    </QueryBoundary>
  );
}

export function PipelineHealthCard({ overview }: { overview: Overview }): ReactNode {
  const { backlog, deadLetters, undeliveredNotifications: undelivered } = overview;
  const [isOpen, setOpen] = useState(false);
  const mayRead = useHasRole('admin');
  const hasFailures = deadLetters + undelivered.failed > 0;
  const counts = { backlog, ...undelivered, deadLetters };
  return (
    <Card
      title={overviewLabels.pipeline}
      aside={hasFailures && <StatusLabel tone="bad">{overviewLabels.troubled}</StatusLabel>}
    >
      <dl className="stack tight">
        {(['backlog', 'owed', 'failed', 'deadLetters'] as const).map((name) => (
          <div key={name} className="row space-between">
            <dt className="muted">{overviewLabels[name]}</dt>
            <dd>{formatNumber(counts[name])}</dd>
          </div>
        ))}
      </dl>
      {mayRead && deadLetters > 0 && (
        <button type="button" onClick={() => setOpen(true)}>
          {overviewLabels.seeDeadLetters}
        </button>
      )}
      {isOpen && (
        <Dialog title={overviewLabels.deadLetters} wide onClose={() => setOpen(false)}>
          <DeadLetters />
        </Dialog>
      )}
    </Card>
  );
}
