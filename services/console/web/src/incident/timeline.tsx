import { fromStoredReason } from '@dod/runtime/text';
import { useInfiniteQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { AnnouncedHistoryEntry, IncidentDetail, Page } from '#api-types';
import { appendQueryString, callApi } from '../api/client.ts';
import { Card } from '../components/layout.tsx';
import { useTruncatedList } from '../components/links-and-snippets.tsx';
import { INCIDENT_STATE_TONES } from '../components/status-indicators.tsx';
import { FormattedTime } from '../components/time.tsx';
import { formatTimestamp } from '../format.ts';
import { language } from '../language.ts';
import { enumLabels, incidentPageLabels } from '../messages/index.ts';

const SHOWN_AT_FIRST = 8;
const PAGE_SIZE = 200;

/** A page that did not arrive is shown at the entry which it announced. */
function TimelineEntries({ entries }: { entries: AnnouncedHistoryEntry[] }): ReactNode {
  return (
    <ol className="timeline">
      {entries.map((entry) => (
        <li key={entry.version} className={entry.from === entry.to ? 'neutral' : INCIDENT_STATE_TONES[entry.to]}>
          <span className="timestamp muted">
            <FormattedTime time={entry.at} as={formatTimestamp} />
          </span>
          {entry.from !== entry.to && <strong>{enumLabels.state[entry.to]}</strong>}
          <p className="muted">{fromStoredReason(entry)[language]}</p>
          {entry.notifications
            .flatMap(({ deliveries }) => deliveries.filter(({ error, deliveredAt }) => error && !deliveredAt))
            .map(({ channel, error }, index) => (
              <p key={index} className="notice bad">
                {incidentPageLabels.undelivered(channel)}: {error}
              </p>
            ))}
        </li>
      ))}
    </ol>
  );
}

/** Reads a history that is longer than the incident's detail holds, one page for each click. */
function PagedTimeline({
  id,
  total,
  latest,
}: {
  id: string;
  total: number;
  latest: AnnouncedHistoryEntry[];
}): ReactNode {
  const [isOpened, setOpened] = useState(false);
  const path = `/incidents/${id}/history`;
  const { data, error, isFetching, fetchNextPage } = useInfiniteQuery({
    queryKey: [path],
    queryFn: ({ pageParam: after, signal }) =>
      callApi<Page<AnnouncedHistoryEntry>>(
        'GET',
        appendQueryString(path, { after, limit: PAGE_SIZE }),
        undefined,
        signal,
      ),
    initialPageParam: '',
    getNextPageParam: ({ next }) => next,
    enabled: isOpened,
  });
  const entries = (isOpened && data?.pages.flatMap(({ items }) => items)) || latest;
  const isWhole = isOpened && data?.pages.at(-1)?.next === null;
  return (
    <>
      <TimelineEntries entries={entries} />
      {error && (
        <p className="notice bad" role="alert">
          {error.message}
        </p>
      )}
      {!isWhole && (
        <button
          type="button"
          className="plain show-more"
          disabled={isFetching}
          onClick={() => (isOpened ? void fetchNextPage() : setOpened(true))}
        >
          {incidentPageLabels.showEarlier(total - entries.length)}
        </button>
      )}
    </>
  );
}

/** The latest entry comes first. */
export function TimelineCard({ incident }: { incident: IncidentDetail }): ReactNode {
  const { id, history, historyTotal, historyNext, notifications } = incident;
  const [shown, showAll] = useTruncatedList(history.toReversed(), SHOWN_AT_FIRST);
  const entries = shown.map((entry) => ({
    ...entry,
    notifications: notifications.filter(({ version }) => version === entry.version),
  }));
  return (
    <Card title={incidentPageLabels.timeline}>
      {historyNext === null ? (
        <>
          <TimelineEntries entries={entries} />
          {showAll}
        </>
      ) : (
        <PagedTimeline key={id} id={id} total={historyTotal} latest={entries} />
      )}
    </Card>
  );
}
