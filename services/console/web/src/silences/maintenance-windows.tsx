import type { ReactNode } from 'react';
import type { MaintenanceWindow } from '#api-types';
import { useApiQuery } from '../api/hooks.ts';
import { serverNow } from '../api/server-time.ts';
import { Card } from '../components/layout.tsx';
import { ErrorNotice } from '../components/query-boundary.tsx';
import { StatusLabel } from '../components/status-indicators.tsx';
import { formatDateTime } from '../format.ts';
import { silenceLabels } from '../messages/index.ts';

function WindowItem({ name, matchers, startsAt, endsAt, weekly, activeUntil }: MaintenanceWindow): ReactNode {
  const idle = endsAt && Date.parse(endsAt) <= serverNow() ? silenceLabels.status.ended : silenceLabels.status.pending;
  const schedule = [
    weekly && `${weekly.days.map(silenceLabels.day).join(', ')} ${weekly.from}–${weekly.to} (${weekly.timeZone})`,
    startsAt && `${silenceLabels.starts} ${formatDateTime(startsAt)}`,
    endsAt && `${silenceLabels.ends} ${formatDateTime(endsAt)}`,
  ];
  return (
    <li className="row">
      <StatusLabel tone={activeUntil ? 'good' : 'neutral'}>
        {activeUntil ? silenceLabels.activeUntil(formatDateTime(activeUntil)) : idle}
      </StatusLabel>
      <strong>{name}</strong>
      {matchers.map((matcher) => (
        <code key={matcher} className="chip">
          {matcher}
        </code>
      ))}
      <span className="muted">{schedule.filter(Boolean).join(' · ')}</span>
    </li>
  );
}

export function MaintenanceWindowsCard(): ReactNode {
  const { data, error } = useApiQuery<{ items: MaintenanceWindow[] }>('/maintenance-windows');
  if (!data?.items.length) return <ErrorNotice error={error} />;
  return (
    <Card title={silenceLabels.windows} aside={<span className="muted">{silenceLabels.windowsHint}</span>} flush>
      <ul className="list">
        {data.items.map((window) => (
          <WindowItem key={window.name} {...window} />
        ))}
      </ul>
    </Card>
  );
}
