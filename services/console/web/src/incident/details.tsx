import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { IncidentDetail } from '#wire';
import { withQuery } from '../api/client.ts';
import { isOpen } from '../incidents/standing.ts';
import { Card, Facts } from '../parts/layout.tsx';
import { IncidentLink, OutsideLink } from '../parts/text.tsx';
import { Ago, Time } from '../parts/time.tsx';
import { moment } from '../words/format.ts';
import { incident as words } from '../words/incident.ts';
import { shell } from '../words/shell.ts';
import { nameOf } from './resource.ts';

const until = (time: string | null): ReactNode => time && <Time time={time} as={moment} />;

export function Details({ incident }: { incident: IncidentDetail }): ReactNode {
  const { id, team, subject, deadline, ticket, parent, linked } = incident;
  const { facts } = words;
  const record = <Link href={withQuery('/audit', { incidentId: id })}>{shell.pages.audit}</Link>;
  return (
    <Card title={words.details}>
      <Facts
        facts={[
          [subject?.kind ?? '', subject && nameOf(subject)],
          [facts.team, team && <Link href={withQuery('/incidents', { team })}>{team}</Link>],
          [facts.cluster, incident.cluster],
          [facts.owner, incident.ackedBy],
          [facts.assignee, incident.assignee],
          [facts.snoozed, until(incident.snoozedUntil)],
          [facts.silenced, until(incident.silencedUntil)],
          [facts.deadline, deadline && isOpen(incident) && <Ago time={deadline} />],
          [
            facts.ticket,
            ticket && <OutsideLink href={ticket.url}>{ticket.key ?? ticket.error ?? words.ticketOwed}</OutsideLink>,
          ],
          [words.sameFault, parent && <IncidentLink id={parent.id} />],
          [
            words.explains,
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
