import { summaryOf } from '@dod/alerts/summary';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { IncidentDetail } from '#wire';
import { withQuery } from '../api/client.ts';
import { Card, Facts } from '../parts/layout.tsx';
import { Badge, Severity, Status } from '../parts/status.tsx';
import { OutsideLink, useFirst } from '../parts/text.tsx';
import { Ago } from '../parts/time.tsx';
import { count } from '../words/format.ts';
import { incident as words } from '../words/incident.ts';
import { incidents } from '../words/incidents.ts';
import { terms } from '../words/terms.ts';

const TONES = { firing: 'bad', resolved: 'good', expired: 'quiet' } as const;

function Alert({ alert }: { alert: IncidentDetail['alerts'][number] }): ReactNode {
  const { name, status, labels, annotations, url } = alert;
  const texts: [string, string][] = [...Object.entries(annotations), [words.source, url]];
  return (
    <details>
      <summary className="alert">
        <Severity severity={alert.severity} />
        <strong>{name}</strong>
        <span className="clip faint">{summaryOf(alert)}</span>
        {alert.silencedBy && <Badge>{incidents.silenced}</Badge>}
        <Status tone={TONES[status]}>{terms.alert[status]}</Status>
        <span className="faint">
          <Ago time={alert.startsAt} />
        </span>
      </summary>
      <div className="stack">
        <Facts facts={texts.map(([key, text]) => [key, text && <OutsideLink href={text}>{text}</OutsideLink>])} />
        <div className="row">
          {Object.entries(labels).map(([key, value]) => (
            <Link
              key={key}
              className="chip"
              href={withQuery('/incidents', { state: 'all', label: `${key}=${JSON.stringify(value)}` })}
            >
              {key}={value}
            </Link>
          ))}
        </div>
      </div>
    </details>
  );
}

export function Alerts({ incident: { alerts, alertCount, firingCount } }: { incident: IncidentDetail }): ReactNode {
  const [shown, more] = useFirst(alerts, 8);
  const tally = <span className="faint">{words.firing(count(firingCount), count(alertCount))}</span>;
  return (
    <Card title={words.alerts} aside={tally} flush>
      <ul className="list">
        {shown.map((alert) => (
          <li key={`${alert.fingerprint} ${alert.startsAt}`}>
            <Alert alert={alert} />
          </li>
        ))}
        {!more && alerts.length < alertCount && <li className="faint">{words.moreAlerts(count(alerts.length))}</li>}
      </ul>
      {more}
    </Card>
  );
}
