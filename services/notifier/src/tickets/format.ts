import type { Report } from '@dod/investigation';
import { startOf } from '@dod/observations';
import { type Language } from '@dod/runtime';
import type { Incident } from '@dod/store';
import { messages } from './messages.ts';
import type { NewIssue, TicketBlock } from './tracker.ts';

/** With these, a text stays far under the 32,767 characters that Jira takes. */
const MAX_LISTED = 80;
const MAX_QUOTES = 10;

type Member = Pick<Incident, 'id' | 'title' | 'severity'>;

export interface TicketFormatter {
  issue(
    team: string | null,
    members: Member[],
    storm: boolean,
    diagnosis: Report | undefined,
  ): Pick<NewIssue, 'summary' | 'body'>;
  joined(members: Member[]): TicketBlock[];
  moved(to: 'open' | 'closed'): TicketBlock[];
}

export function createTicketFormatter(language: Language, publicUrl: string): TicketFormatter {
  const list = (members: Member[]): TicketBlock => {
    const lines = members.slice(0, MAX_LISTED).map(({ id, severity, title }) => `${id} [${severity}] ${title}`);
    return {
      text: [
        ...lines,
        ...(members.length > MAX_LISTED ? [messages.others(members.length - MAX_LISTED)[language]] : []),
      ].join('\n'),
    };
  };
  const oneLine = (text: string): string => startOf(text.replace(/\s+/g, ' '), 255);

  return {
    issue(team, members, storm, diagnosis) {
      const [first] = members;
      if (storm || !first)
        return { summary: oneLine(messages.storm(team)[language]), body: [list(members), { link: `${publicUrl}/` }] };
      const finding = diagnosis?.findings[0];
      const quotes = finding?.evidence.slice(0, MAX_QUOTES).map(({ source, quote }) => `${source}: ${quote}`) ?? [];
      return {
        summary: oneLine(`${first.id}: ${first.title}`),
        body: [
          { heading: messages.unanswered[language] },
          list(members),
          { link: `${publicUrl}/incidents/${first.id}` },
          ...(finding ? [{ heading: messages.cause[language] }, { text: finding.rootCause }] : []),
          ...(quotes.length > 0 ? [{ heading: messages.evidence[language] }, { text: quotes.join('\n') }] : []),
        ],
      };
    },
    joined: (members) => [{ heading: messages.more[language] }, list(members)],
    moved: (to) => [{ heading: messages[to][language] }],
  };
}
