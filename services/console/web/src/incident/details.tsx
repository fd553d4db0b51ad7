import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { IncidentDetail } from '#api-types';
import { appendQueryString } from '../api/client.ts';
import { Card, DescriptionList } from '../components/layout.tsx';
import { ExternalLink, IncidentLink } from '../components/links-and-snippets.tsx';
import { FormattedTime, RelativeTime } from '../components/time.tsx';
import { formatDateTime, formatResourceName } from '../format.ts';
import { isOpen } from '../incidents/state-predicates.ts';
import { commonLabels, incidentPageLabels } from '../messages/index.ts';

const until = (time: string | null): ReactNode => time && <FormattedTime time={time} as={formatDateTime} />;

export function DetailsCard({ incident }: { incident: IncidentDetail }): ReactNode {
  const { id, team, subject, deadline, ticket, parent, linked } = incident;
  const { facts } = incidentPageLabels;
  const record = <Link href={appendQueryString('/audit', { incidentId: id })}>{commonLabels.pages.audit}</Link>;
  return (
    <Card title={incidentPageLabels.details}>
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
              <ExternalLink href={ticket.url}>
                {ticket.key ?? ticket.error ?? incidentPageLabels.ticketOwed}
              </ExternalLink>
            ),
          ],
          [incidentPageLabels.sameFault, parent && <IncidentLink id={parent.id} />],
          [
            incidentPageLabels.explains,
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
