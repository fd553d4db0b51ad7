import { fromStoredReason } from '@dod/runtime/text';
import type { ReactNode } from 'react';
import type { IncidentDetail } from '#api-types';
import { Card } from '../components/layout.tsx';
import { useTruncatedList } from '../components/links-and-snippets.tsx';
import { INCIDENT_STATE_TONES } from '../components/status-indicators.tsx';
import { FormattedTime } from '../components/time.tsx';
import { formatTimestamp } from '../format.ts';
import { language } from '../language.ts';
import { enumLabels, incidentPageLabels } from '../messages/index.ts';

/** The latest first. A page that did not arrive is shown at the entry which it announced. */
export function TimelineCard({ incident: { history, notifications } }: { incident: IncidentDetail }): ReactNode {
  const [entries, more] = useTruncatedList(history.toReversed(), 8);
  const failuresAt = (version: number): IncidentDetail['notifications'][number]['deliveries'] =>
    notifications
      .filter((one) => one.version === version)
      .flatMap(({ deliveries }) => deliveries.filter(({ error, deliveredAt }) => error && !deliveredAt));
  return (
    <Card title={incidentPageLabels.timeline}>
      <ol className="timeline">
        {entries.map((entry) => (
          <li key={entry.version} className={entry.from === entry.to ? 'neutral' : INCIDENT_STATE_TONES[entry.to]}>
            <span className="timestamp muted">
              <FormattedTime time={entry.at} as={formatTimestamp} />
            </span>
            {entry.from !== entry.to && <strong>{enumLabels.state[entry.to]}</strong>}
            <p className="muted">{fromStoredReason(entry)[language]}</p>
            {failuresAt(entry.version).map(({ channel, error }, index) => (
              <p key={index} className="notice bad">
                {incidentPageLabels.undelivered(channel)}: {error}
              </p>
            ))}
          </li>
        ))}
      </ol>
      {more}
    </Card>
  );
}
