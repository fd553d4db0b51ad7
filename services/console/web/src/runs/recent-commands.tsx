import { type ReactNode, useState } from 'react';
import type { NodeCommand, Page } from '#wire';
import { useApi } from '../api/hooks.ts';
import { useRole } from '../api/session.ts';
import { Dialog } from '../parts/dialog.tsx';
import { Card } from '../parts/layout.tsx';
import { Loaded } from '../parts/loaded.tsx';
import { Status } from '../parts/status.tsx';
import { Snippet } from '../parts/text.tsx';
import { Ago } from '../parts/time.tsx';
import { runs } from '../words/runs.ts';
import { FOLLOW_MS } from './status.tsx';

const MOST_SHOWN = 5;
const TONES = {
  denied: 'warn',
  waiting: 'warn',
  rejected: 'quiet',
  expired: 'quiet',
  authorised: 'accent',
  running: 'accent',
  ran: 'good',
  failed: 'bad',
} as const;
const DECIDED = Object.keys(TONES).filter((status) => status !== 'waiting');

function Output({ id }: { id: string }): ReactNode {
  return (
    <Loaded query={useApi<NodeCommand>(`/commands/${id}`)}>{({ output }) => <Snippet text={output ?? ''} />}</Loaded>
  );
}

/** What became of the latest node commands, so that whoever approved one sees what it printed. */
export function RecentCommands(): ReactNode {
  const { data } = useApi<Page<Omit<NodeCommand, 'output'>>>(
    '/commands',
    { status: DECIDED.join(','), limit: MOST_SHOWN },
    (page) => (page?.items.some(({ status }) => TONES[status] === 'accent') ? FOLLOW_MS : undefined),
  );
  const mayRead = useRole('operator');
  const [opened, setOpened] = useState<Pick<NodeCommand, 'id' | 'command'>>();
  if (!data?.total) return null;
  return (
    <Card title={runs.recentCommands} flush>
      <ul className="list">
        {data.items.map(({ id, command, status, decidedBy, createdAt }) => (
          <li key={id} className="row apart">
            <code>{command}</code>
            <div className="row">
              <Status tone={TONES[status]}>{runs.commandStatus[status]}</Status>
              <span className="faint">
                {decidedBy && `${decidedBy} · `}
                <Ago time={createdAt} />
              </span>
              {mayRead && (status === 'ran' || status === 'failed') && (
                <button type="button" onClick={() => setOpened({ id, command })}>
                  {runs.output}
                </button>
              )}
            </div>
          </li>
        ))}
      </ul>
      {opened && (
        <Dialog title={opened.command} wide onClose={() => setOpened(undefined)}>
          <Output id={opened.id} />
        </Dialog>
      )}
    </Card>
  );
}
