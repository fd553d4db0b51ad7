import type { Report } from '@dod/investigation';
import { truncateText } from '@dod/observations';
import type { Language } from '@dod/runtime';
import { type Correction, formatCorrectionLines, type Incident, type Ticket } from '@dod/store';
import type { NewTrackerIssue, TicketTextBlock } from './issue-tracker.ts';
import { messages } from './messages.ts';

/** With these, a text stays far under the 32,767 characters that Jira takes. */
const MAX_LISTED = 80;
const MAX_QUOTES = 10;

type Member = Pick<Incident, 'id' | 'title' | 'severity'>;

function listMembers(members: Member[], language: Language): TicketTextBlock {
  const lines = members.slice(0, MAX_LISTED).map(({ id, severity, title }) => `${id} [${severity}] ${title}`);
  if (members.length > MAX_LISTED) lines.push(messages.others(members.length - MAX_LISTED)[language]);
  return { text: lines.join('\n') };
}

const oneLine = (text: string): string => truncateText(text.replace(/\s+/g, ' '), 255);

export function formatTicket(
  { team, storm }: Ticket,
  members: Member[],
  { diagnosis, correction }: { diagnosis: Report | undefined; correction: Correction | null },
  { language, publicUrl }: { language: Language; publicUrl: string },
): Pick<NewTrackerIssue, 'summary' | 'body'> {
  const [first] = members;
  if (storm || !first)
    return {
      summary: oneLine(messages.storm(team)[language]),
      body: [listMembers(members, language), { link: `${publicUrl}/` }],
    };
  const finding = diagnosis?.findings[0];
  const cause = correction
    ? formatCorrectionLines(correction, finding?.rootCause)
        .map((line) => line[language])
        .join('\n')
    : finding?.rootCause;
  const evidence = correction?.incorrect ? [] : (finding?.evidence ?? []);
  const quotes = evidence.slice(0, MAX_QUOTES).map(({ source, quote }) => `${source}: ${quote}`);
  return {
    summary: oneLine(`${first.id}: ${first.title}`),
    body: [
      { heading: messages.unanswered[language] },
      listMembers(members, language),
      { link: `${publicUrl}/incidents/${first.id}` },
      ...(cause ? [{ heading: messages.cause[language] }, { text: cause }] : []),
      ...(quotes.length > 0 ? [{ heading: messages.evidence[language] }, { text: quotes.join('\n') }] : []),
    ],
  };
}

export function formatIncidentsJoinedComment(members: Member[], language: Language): TicketTextBlock[] {
  return [{ heading: messages.more[language] }, listMembers(members, language)];
}
