import type { Config } from '@dod/config';
import type { Report } from '@dod/investigation';
import { startOf } from '@dod/observations';
import type { Incident } from '@dod/store';
import type { Block, NewIssue } from './tracker.ts';

/** With these, a text stays far under the 32,767 characters that Jira takes. */
const MOST_LISTED = 80;
const MOST_QUOTES = 10;

const WORDS = {
  en: {
    unanswered: 'Nobody on duty answered this incident',
    cause: 'Cause',
    evidence: 'Evidence',
    storm: (team: string | null) => `A storm of incidents${team ? ` for ${team}` : ''} went unanswered`,
    more: 'More incidents have joined',
    others: (count: number) => `and ${count} more`,
    closed: 'Every incident of this ticket has ended',
    open: 'The incident is back, and unanswered again',
  },
  'zh-CN': {
    unanswered: '值班人员未响应此事件',
    cause: '根因',
    evidence: '证据',
    storm: (team: string | null) => `${team ? `${team} 的` : ''}大量事件无人响应`,
    more: '又有事件并入',
    others: (count: number) => `另有 ${count} 个`,
    closed: '此工单的所有事件均已结束',
    open: '事件再次发生，且无人响应',
  },
};

type Member = Pick<Incident, 'id' | 'title' | 'severity'>;

export interface TicketWords {
  issue(
    team: string | null,
    members: Member[],
    storm: boolean,
    diagnosis: Report | undefined,
  ): Pick<NewIssue, 'summary' | 'body'>;
  joined(members: Member[]): Block[];
  moved(to: 'open' | 'closed'): Block[];
}

export function ticketWords(language: Config['language'], publicUrl: string): TicketWords {
  const words = WORDS[language];
  const list = (members: Member[]): Block => {
    const lines = members.slice(0, MOST_LISTED).map(({ id, severity, title }) => `${id} [${severity}] ${title}`);
    return {
      text: [...lines, ...(members.length > MOST_LISTED ? [words.others(members.length - MOST_LISTED)] : [])].join(
        '\n',
      ),
    };
  };
  const oneLine = (text: string): string => startOf(text.replace(/\s+/g, ' '), 255);

  return {
    issue(team, members, storm, diagnosis) {
      const [first] = members;
      if (storm || !first)
        return { summary: oneLine(words.storm(team)), body: [list(members), { link: `${publicUrl}/` }] };
      const finding = diagnosis?.findings[0];
      const quotes = finding?.evidence.slice(0, MOST_QUOTES).map(({ source, quote }) => `${source}: ${quote}`) ?? [];
      return {
        summary: oneLine(`${first.id}: ${first.title}`),
        body: [
          { heading: words.unanswered },
          list(members),
          { link: `${publicUrl}/incidents/${first.id}` },
          ...(finding ? [{ heading: words.cause }, { text: finding.rootCause }] : []),
          ...(quotes.length > 0 ? [{ heading: words.evidence }, { text: quotes.join('\n') }] : []),
        ],
      };
    },
    joined: (members) => [{ heading: words.more }, list(members)],
    moved: (to) => [{ heading: words[to] }],
  };
}
