import { type ReactNode, useState } from 'react';
import type { DeadLetter, Overview, Page } from '#wire';
import { call } from '../api/client.ts';
import { useApi } from '../api/hooks.ts';
import { useRole } from '../api/session.ts';
import { Deed } from '../parts/deed.tsx';
import { Dialog } from '../parts/dialog.tsx';
import { Card, Empty } from '../parts/layout.tsx';
import { Loaded } from '../parts/loaded.tsx';
import { Status } from '../parts/status.tsx';
import { Ago } from '../parts/time.tsx';
import { count } from '../words/format.ts';
import { overview as words } from '../words/overview.ts';
import { shell } from '../words/shell.ts';

function DeadLetters(): ReactNode {
  return (
    <Loaded query={useApi<Page<DeadLetter>>('/dead-letters')}>
      {({ items, total }) => (
        <div className="stack">
          {total === 0 && <Empty title={words.noDeadLetters} />}
          {items.map(({ id, at, subject, error, item }) => (
            <div key={id} className="finding stack tight">
              <div className="row apart">
                <span>
                  <code>{subject}</code> · <Ago time={at} />
                </span>
                <Deed label={words.replay} act={() => call('POST', `/dead-letters/${id}/replay`)} />
              </div>
              <p className="notice bad">{error}</p>
              <details>
                <summary>{words.message}</summary>
                <pre>{JSON.stringify(item, null, 2)}</pre>
              </details>
            </div>
          ))}
          {total > items.length && <p className="faint">{shell.shown(count(items.length), count(total))}</p>}
        </div>
      )}
    </Loaded>
  );
}

export function Pipeline({ overview }: { overview: Overview }): ReactNode {
  const { backlog, deadLetters, undeliveredNotifications: undelivered } = overview;
  const [isOpen, setOpen] = useState(false);
  const mayRead = useRole('admin');
  const isTroubled = deadLetters + undelivered.failed > 0;
  const counts = { backlog, ...undelivered, deadLetters };
  return (
    <Card title={words.pipeline} aside={isTroubled && <Status tone="bad">{words.troubled}</Status>}>
      <dl className="stack tight">
        {(['backlog', 'owed', 'failed', 'deadLetters'] as const).map((name) => (
          <div key={name} className="row apart">
            <dt className="faint">{words[name]}</dt>
            <dd>{count(counts[name])}</dd>
          </div>
        ))}
      </dl>
      {mayRead && deadLetters > 0 && (
        <button type="button" onClick={() => setOpen(true)}>
          {words.seeDeadLetters}
        </button>
      )}
      {isOpen && (
        <Dialog title={words.deadLetters} wide onClose={() => setOpen(false)}>
          <DeadLetters />
        </Dialog>
      )}
    </Card>
  );
}
