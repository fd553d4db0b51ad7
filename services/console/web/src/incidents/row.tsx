import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Incident, ListedIncident } from '#wire';
import { Badge, Severity, State } from '../parts/status.tsx';
import { Ago } from '../parts/time.tsx';
import { count } from '../words/format.ts';
import { incidents } from '../words/incidents.ts';
import { awaitsDecision, isOpen } from './standing.ts';

/** What the state alone does not say. */
export function Marks({ incident }: { incident: Incident }): ReactNode {
  const { state, ackedBy, parentId, silencedUntil, snoozedUntil, flapping, signalLost } = incident;
  if (!isOpen(incident)) return null;
  return (
    <>
      {awaitsDecision(incident) && state !== 'WAITING_CONFIRM' && <Badge tone="warn">{incidents.toApprove}</Badge>}
      {signalLost && <Badge tone="bad">{incidents.signalLost}</Badge>}
      {ackedBy && <Badge tone="accent">{incidents.with(ackedBy.replace(/@.*/, ''))}</Badge>}
      {parentId && <Badge>{incidents.linkedTo(parentId)}</Badge>}
      {silencedUntil && <Badge>{incidents.silenced}</Badge>}
      {snoozedUntil && <Badge>{incidents.snoozed}</Badge>}
      {flapping && <Badge>{incidents.flapping}</Badge>}
    </>
  );
}

/** `children` stand at the start of the row. */
export function IncidentRow({ incident, children }: { incident: ListedIncident; children?: ReactNode }): ReactNode {
  const { id, title, team, cluster, alertCount, rootCause } = incident;
  const place = [alertCount > 1 && incidents.alerts(count(alertCount)), team, cluster].filter(Boolean).join(' · ');
  return (
    <li data-incident={id}>
      {children}
      <Severity severity={incident.severity} />
      <span className="id faint">{id}</span>
      <div className="lines">
        <Link className="title clip" href={`/incidents/${id}`} title={[title, rootCause].filter(Boolean).join('\n')}>
          {title}
        </Link>
        <span className="about">
          <Marks incident={incident} />
          {place && <span className="place clip faint">{place}</span>}
          <State state={incident.state} />
          <Ago time={incident.createdAt} />
        </span>
        {rootCause && <span className="cause clip faint">{rootCause}</span>}
      </div>
    </li>
  );
}
