import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Incident, ListedIncident } from '#api-types';
import { Badge, IncidentState, SeverityIcon } from '../components/status.tsx';
import { RelativeTime } from '../components/time.tsx';
import { formatNumber } from '../format.ts';
import { incidentListText } from '../messages/index.ts';
import { awaitsDecision, isOpen } from './state.ts';

/** Badges for what the state does not show, such as an owner or a silence. */
export function IncidentBadges({ incident }: { incident: Incident }): ReactNode {
  const { state, ackedBy, assignee, parentId, silencedUntil, snoozedUntil, flapping, signalLost } = incident;
  if (!isOpen(incident)) return null;
  return (
    <>
      {awaitsDecision(incident) && state !== 'WAITING_CONFIRM' && (
        <Badge tone="warn">{incidentListText.toApprove}</Badge>
      )}
      {incident.clearBy && <Badge>{incidentListText.awaitsClear}</Badge>}
      {signalLost && <Badge tone="bad">{incidentListText.signalLost}</Badge>}
      {ackedBy && <Badge tone="accent">{incidentListText.with(ackedBy.replace(/@.*/, ''))}</Badge>}
      {assignee && !ackedBy && <Badge tone="warn">{incidentListText.assignedTo(assignee.replace(/@.*/, ''))}</Badge>}
      {parentId && <Badge>{incidentListText.linkedTo(parentId)}</Badge>}
      {silencedUntil && <Badge>{incidentListText.silenced}</Badge>}
      {snoozedUntil && <Badge>{incidentListText.snoozed}</Badge>}
      {flapping && <Badge>{incidentListText.flapping}</Badge>}
    </>
  );
}

/** `children` are rendered at the start of the row. */
export function IncidentRow({ incident, children }: { incident: ListedIncident; children?: ReactNode }): ReactNode {
  const { id, title, team, cluster, alertCount, rootCause } = incident;
  const place = [alertCount > 1 && incidentListText.alerts(formatNumber(alertCount)), team, cluster]
    .filter(Boolean)
    .join(' · ');
  return (
    <li data-incident={id}>
      {children}
      <SeverityIcon severity={incident.severity} />
      <span className="id muted">{id}</span>
      <div className="lines">
        <Link
          className="title truncate"
          href={`/incidents/${id}`}
          title={[title, rootCause].filter(Boolean).join('\n')}
        >
          {title}
        </Link>
        <span className="meta">
          <IncidentBadges incident={incident} />
          {place && <span className="location truncate muted">{place}</span>}
          <IncidentState state={incident.state} />
          <RelativeTime time={incident.createdAt} />
        </span>
        {rootCause && <span className="cause truncate muted">{rootCause}</span>}
      </div>
    </li>
  );
}
