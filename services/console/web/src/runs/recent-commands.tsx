import { type ReactNode, useState } from 'react';
import type { NodeCommand, Page } from '#api-types';
import { useApiQuery } from '../api/hooks.ts';
import { useHasRole } from '../api/session.ts';
import { Dialog } from '../components/dialog.tsx';
import { Card } from '../components/layout.tsx';
import { CodeSnippet, useTruncatedList } from '../components/links-and-snippets.tsx';
import { QueryBoundary } from '../components/query-boundary.tsx';
import { StatusLabel } from '../components/status-indicators.tsx';
import { RelativeTime } from '../components/time.tsx';
import { runLabels } from '../messages/index.ts';
import { RUN_POLL_MS } from './status.tsx';

const FIRST_SHOWN = 5;
const MAX_SHOWN = 100;
const TONES = {
  denied: 'warn',
  waiting: 'warn',
  rejected: 'neutral',
  expired: 'neutral',
  authorised: 'accent',
  running: 'accent',
  ran: 'good',
  partly_failed: 'warn',
  failed: 'bad',
} as const;
const ENDED_WITH_OUTPUT = ['ran', 'partly_failed', 'failed'];
const DECIDED = Object.keys(TONES).filter((status) => status !== 'waiting');

function Output({ id }: { id: string }): ReactNode {
  return (
    <QueryBoundary query={useApiQuery<NodeCommand>(`/commands/${id}`)}>
      {({ output }) => <CodeSnippet text={output ?? ''} />}
    </QueryBoundary>
  );
}

/** What became of the latest node commands, with those that a person `decided` on apart from the many that nobody did. */
export function RecentNodeCommands({ decided }: { decided: boolean }): ReactNode {
  const { data } = useApiQuery<Page<Omit<NodeCommand, 'output'>>>(
    '/commands',
    { status: DECIDED.join(','), decided: String(decided), limit: MAX_SHOWN },
    (page) => (page?.items.some(({ status }) => TONES[status] === 'accent') ? RUN_POLL_MS : undefined),
  );
  const mayRead = useHasRole('operator');
  const [opened, setOpened] = useState<Pick<NodeCommand, 'id' | 'command'>>();
  const [shown, more] = useTruncatedList(data?.items ?? [], FIRST_SHOWN);
  if (!data?.total) return null;
  return (
    <Card title={decided ? runLabels.decidedCommands : runLabels.recentCommands} flush>
      <ul className="list">
        {shown.map(({ id, command, status, decidedBy, createdAt }) => (
          <li key={id} className="row space-between">
            <code>{command}</code>
            <div className="row">
              <StatusLabel tone={TONES[status]}>{runLabels.commandStatus[status]}</StatusLabel>
              <span className="muted">
                {decidedBy && `${decidedBy} · `}
                <RelativeTime time={createdAt} />
              </span>
              {mayRead && ENDED_WITH_OUTPUT.includes(status) && (
                <button type="button" onClick={() => setOpened({ id, command })}>
                  {runLabels.output}
                </button>
              )}
            </div>
          </li>
        ))}
      </ul>
      {more}
      {opened && (
        <Dialog title={opened.command} wide onClose={() => setOpened(undefined)}>
          <Output id={opened.id} />
        </Dialog>
      )}
    </Card>
  );
}
