import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Incident, ListedIncident } from '#api-types';
import { Badge, IncidentStateLabel, SeverityIcon } from '../components/status-indicators.tsx';
import { RelativeTime } from '../components/time.tsx';
import { formatNumber } from '../format.ts';
import { incidentListLabels } from '../messages/index.ts';
import { awaitsPlanDecision, isOpen } from './state-predicates.ts';

/** Badges for what the state does not show, such as an owner or a silence. */
export function IncidentBadges({ incident }: { incident: Incident }): ReactNode {
  const { state, ackedBy, assignee, parentId, silencedUntil, snoozedUntil, flapping, signalLost } = incident;
  if (!isOpen(incident)) return null;
  return (
    <>
      {awaitsPlanDecision(incident) && state !== 'WAITING_CONFIRM' && (
        <Badge tone="warn">{incidentListLabels.toApprove}</Badge>
      )}
      {incident.clearBy && <Badge>{incidentListLabels.awaitsClear}</Badge>}
      {signalLost && <Badge tone="bad">{incidentListLabels.signalLost}</Badge>}
      {ackedBy && <Badge tone="accent">{incidentListLabels.with(ackedBy.replace(/@.*/, ''))}</Badge>}
      {assignee && !ackedBy && <Badge tone="warn">{incidentListLabels.assignedTo(assignee.replace(/@.*/, ''))}</Badge>}
      {parentId && <Badge>{incidentListLabels.linkedTo(parentId)}</Badge>}
      {silencedUntil && <Badge>{incidentListLabels.silenced}</Badge>}
      {snoozedUntil && <Badge>{incidentListLabels.snoozed}</Badge>}
      {flapping && <Badge>{incidentListLabels.flapping}</Badge>}
    </>
  );
}

/** `children` are rendered at the start of the row. */
export function IncidentRow({ incident, children }: { incident: ListedIncident; children?: ReactNode }): ReactNode {
  const { id, title, team, cluster, alertCount, rootCause } = incident;
  const place = [alertCount > 1 && incidentListLabels.alerts(formatNumber(alertCount)), team, cluster]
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
          <IncidentStateLabel state={incident.state} />
          <RelativeTime time={incident.createdAt} />
        </span>
        {rootCause && <span className="cause truncate muted">{rootCause}</span>}
      </div>
    </li>
  );
}
