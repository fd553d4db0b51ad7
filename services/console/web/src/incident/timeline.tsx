import { readReason } from '@dod/runtime/text';
import type { ReactNode } from 'react';
import type { IncidentDetail } from '#wire';
import { Card } from '../parts/layout.tsx';
import { STATE_TONES } from '../parts/status.tsx';
import { useFirst } from '../parts/text.tsx';
import { Time } from '../parts/time.tsx';
import { clock } from '../words/format.ts';
import { incident as words } from '../words/incident.ts';
import { language } from '../words/language.ts';
import { terms } from '../words/terms.ts';

/** The latest first. A page that did not arrive is shown at the entry which it announced. */
export function Timeline({ incident: { history, notifications } }: { incident: IncidentDetail }): ReactNode {
  const [entries, more] = useFirst(history.toReversed(), 8);
  const failuresAt = (version: number): IncidentDetail['notifications'][number]['deliveries'] =>
    notifications
      .filter((one) => one.version === version)
      .flatMap(({ deliveries }) => deliveries.filter(({ error, deliveredAt }) => error && !deliveredAt));
  return (
    <Card title={words.timeline}>
      <ol className="timeline">
        {entries.map((entry) => (
          <li key={entry.version} className={entry.from === entry.to ? 'quiet' : STATE_TONES[entry.to]}>
            <span className="when faint">
              <Time time={entry.at} as={clock} />
            </span>
            {entry.from !== entry.to && <strong>{terms.state[entry.to]}</strong>}
            <p className="faint">{readReason(entry)[language]}</p>
            {failuresAt(entry.version).map(({ channel, error }, index) => (
              <p key={index} className="notice bad">
                {words.undelivered(channel)}: {error}
              </p>
            ))}
          </li>
        ))}
      </ol>
      {more}
    </Card>
  );
}
