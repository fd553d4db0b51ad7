import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { IncidentDetail } from '#api-types';
import { appendQueryString } from '../api/client.ts';
import { Card, DescriptionList } from '../components/layout.tsx';
import { ExternalLink, IncidentLink } from '../components/text.tsx';
import { RelativeTime, Time } from '../components/time.tsx';
import { formatDateTime, formatResourceName } from '../format.ts';
import { isOpen } from '../incidents/state.ts';
import { commonText, incidentText } from '../messages/index.ts';

const until = (time: string | null): ReactNode => time && <Time time={time} as={formatDateTime} />;

export function DetailsCard({ incident }: { incident: IncidentDetail }): ReactNode {
  const { id, team, subject, deadline, ticket, parent, linked } = incident;
  const { facts } = incidentText;
  const record = <Link href={appendQueryString('/audit', { incidentId: id })}>{commonText.pages.audit}</Link>;
  return (
    <Card title={incidentText.details}>
      <DescriptionList
        facts={[
          [subject?.kind ?? '', subject && formatResourceName(subject)],
          [facts.team, team && <Link href={appendQueryString('/incidents', { team })}>{team}</Link>],
          [facts.cluster, incident.cluster],
          [facts.owner, incident.ackedBy],
          [facts.assignee, incident.assignee],
          [facts.snoozed, until(incident.snoozedUntil)],
          [facts.silenced, until(incident.silencedUntil)],
          [facts.deadline, deadline && isOpen(incident) && <RelativeTime time={deadline} />],
          [
            facts.ticket,
            ticket && (
              <ExternalLink href={ticket.url}>{ticket.key ?? ticket.error ?? incidentText.ticketOwed}</ExternalLink>
            ),
          ],
          [incidentText.sameFault, parent && <IncidentLink id={parent.id} />],
          [
            incidentText.explains,
            linked.length > 0 && (
              <span className="row">
                {linked.map((one) => (
                  <IncidentLink key={one.id} id={one.id} />
                ))}
              </span>
            ),
          ],
          [facts.audit, record],
        ]}
      />
    </Card>
  );
}
