import { type ReactNode, useState } from 'react';
import type { DeadLetter, Overview, Page } from '#api-types';
import { createPostSubmitter } from '../api/client.ts';
import { useApiQuery } from '../api/hooks.ts';
import { useHasRole } from '../api/session.ts';
import { ActionButton } from '../components/action-button.tsx';
import { Dialog } from '../components/dialog.tsx';
import { Card, EmptyState } from '../components/layout.tsx';
import { QueryResult } from '../components/query-result.tsx';
import { StatusLabel } from '../components/status.tsx';
import { RelativeTime } from '../components/time.tsx';
import { formatNumber } from '../format.ts';
import { commonText, overviewText } from '../messages/index.ts';

function DeadLetters(): ReactNode {
  return (
    <QueryResult query={useApiQuery<Page<DeadLetter>>('/dead-letters')}>
      {({ items, total }) => (
        <div className="stack">
          {total === 0 && <EmptyState title={overviewText.noDeadLetters} />}
          {items.map(({ id, at, subject, error, item }) => (
            <div key={id} className="finding stack tight">
              <div className="row space-between">
                <span>
                  <code>{subject}</code> · <RelativeTime time={at} />
                </span>
                <ActionButton label={overviewText.replay} action={createPostSubmitter(`/dead-letters/${id}/replay`)} />
              </div>
              <p className="notice bad">{error}</p>
              <details>
                <summary>{overviewText.message}</summary>
                <pre>{JSON.stringify(item, null, 2)}</pre>
              </details>
            </div>
          ))}
          {total > items.length && (
            <p className="muted">{commonText.shown(formatNumber(items.length), formatNumber(total))}</p>
          )}
        </div>
      )}
    </QueryResult>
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
      title={overviewText.pipeline}
      aside={hasFailures && <StatusLabel tone="bad">{overviewText.troubled}</StatusLabel>}
    >
      <dl className="stack tight">
        {(['backlog', 'owed', 'failed', 'deadLetters'] as const).map((name) => (
          <div key={name} className="row space-between">
            <dt className="muted">{overviewText[name]}</dt>
            <dd>{formatNumber(counts[name])}</dd>
          </div>
        ))}
      </dl>
      {mayRead && deadLetters > 0 && (
        <button type="button" onClick={() => setOpen(true)}>
          {overviewText.seeDeadLetters}
        </button>
      )}
      {isOpen && (
        <Dialog title={overviewText.deadLetters} wide onClose={() => setOpen(false)}>
          <DeadLetters />
        </Dialog>
      )}
    </Card>
  );
}
