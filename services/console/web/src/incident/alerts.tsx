import { getAlertSummary } from '@dod/alerts/summary';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { IncidentDetail } from '#api-types';
import { appendQueryString } from '../api/client.ts';
import { Card, DescriptionList } from '../components/layout.tsx';
import { ExternalLink, useTruncatedList } from '../components/links-and-snippets.tsx';
import { Badge, SeverityIcon, StatusLabel } from '../components/status-indicators.tsx';
import { RelativeTime } from '../components/time.tsx';
import { formatNumber } from '../format.ts';
import { enumLabels, incidentListLabels, incidentPageLabels, incidentRecordLabels } from '../messages/index.ts';

const TONES = { firing: 'bad', resolved: 'good', expired: 'neutral' } as const;

function Alert({ alert }: { alert: IncidentDetail['alerts'][number] }): ReactNode {
  const { name, status, labels, annotations, url } = alert;
  const texts: [string, string][] = [...Object.entries(annotations), [incidentPageLabels.source, url]];
  return (
    <details>
      <summary className="alert">
        <SeverityIcon severity={alert.severity} />
        <strong>{name}</strong>
        <span className="truncate muted">{getAlertSummary(alert)}</span>
        {alert.silencedBy && <Badge>{incidentListLabels.silenced}</Badge>}
        <StatusLabel tone={TONES[status]}>{enumLabels.alert[status]}</StatusLabel>
        <span className="muted">
          <RelativeTime time={status === 'firing' ? alert.startsAt : (alert.endsAt ?? alert.startsAt)} />
        </span>
      </summary>
      <div className="stack">
        <DescriptionList
          facts={[
            [incidentRecordLabels.alertStarted, <RelativeTime key="started" time={alert.startsAt} />],
            ...texts.map(([key, text]): [string, ReactNode] => [
              key,
              text && <ExternalLink href={text}>{text}</ExternalLink>,
            ]),
          ]}
        />
        <div className="row">
          {Object.entries(labels).map(([key, value]) => (
            <Link
              key={key}
              className="chip"
              href={appendQueryString('/incidents', { state: 'all', label: `${key}=${JSON.stringify(value)}` })}
            >
              {key}={value}
            </Link>
          ))}
        </div>
      </div>
    </details>
  );
}

export function AlertsCard({ incident: { alerts, alertCount, firingCount } }: { incident: IncidentDetail }): ReactNode {
  const [shown, more] = useTruncatedList(alerts, 8);
  const tally = (
    <span className="muted">{incidentPageLabels.firing(formatNumber(firingCount), formatNumber(alertCount))}</span>
  );
  return (
    <Card title={incidentPageLabels.alerts} aside={tally} flush>
      <ul className="list">
        {shown.map((alert) => (
          <li key={`${alert.fingerprint} ${alert.startsAt} ${JSON.stringify(alert.labels)}`}>
            <Alert alert={alert} />
          </li>
        ))}
        {!more && alerts.length < alertCount && (
          <li className="muted">
            {alerts.length > 0
              ? incidentPageLabels.moreAlerts(formatNumber(alerts.length))
              : incidentPageLabels.alertsDeleted}
          </li>
        )}
      </ul>
      {more}
    </Card>
  );
}
