// Puts the answers of several clusters into one text, the worst first, with no model.
import type { Answer } from '@dod/events';
import {
  FINDING_SEVERITIES,
  FINDING_SEVERITY_LABELS,
  getFindingSeverity,
  type Report,
  withReportSummary,
} from '@dod/investigation';
import { groupBy, type Language, type Text, text, untranslatedText } from '@dod/runtime';
import { peerDidNotAnswerMessage } from '../messages.ts';

export type ClusterReply = NonNullable<Answer['clusters']>[number] & Pick<Answer, 'subject'>;

/** A cluster that could not be read may be down, so it stands above one with only minor findings. */
const CONDITIONS = ['critical', 'warning', 'unanswered', 'partial', 'info', 'completed'] as const;

const clustersHeading = (names: string[]): Text =>
  text(`== Cluster${names.length > 1 ? 's' : ''} ${names.join(', ')} ==`, `== 集群 ${names.join('、')} ==`);

const faultCountMessage = (faulty: number, asked: number): Text =>
  faulty > 0
    ? text(
        `Faults were found in ${faulty} of ${asked} clusters. The worst come first:`,
        `${asked} 个集群中有 ${faulty} 个发现故障，按严重程度排列：`,
      )
    : text('No fault was found in what could be read:', '在可读取的范围内未发现故障：');

const NO_ANSWER_MESSAGE = text('It gave no answer.', '没有应答。');
const SEE_ANSWER_MESSAGE = text('See its answer below.', '见下方的回答。');

/** What is kept of a cluster's report. It is summed up here, as a peer may be older or have another language. */
export const summarizeClusterReport = (
  report: Report,
  language: Language,
): Pick<ClusterReply, 'summary' | 'severity'> => ({
  summary: withReportSummary(report, language).summary,
  severity: FINDING_SEVERITIES.find((wanted) => report.findings.some((one) => getFindingSeverity(one) === wanted)),
});

function rankReply({ severity, status = 'unanswered' }: ClusterReply): number {
  return Math.min(CONDITIONS.indexOf(status), CONDITIONS.indexOf(severity ?? status));
}

/** Clusters of which the same is said share an entry. */
function groupAlike(replies: ClusterReply[], say: (reply: ClusterReply) => string): [string[], string][] {
  return [...groupBy(replies, say)].map(([said, alike]) => [alike.map(({ name }) => name), said]);
}

function formatOverview(replies: ClusterReply[], language: Language): string {
  const lines = groupAlike(replies, ({ severity, summary, answer }) => {
    const said = summary ?? (answer === undefined ? NO_ANSWER_MESSAGE : SEE_ANSWER_MESSAGE)[language];
    return `${severity ? ` (${FINDING_SEVERITY_LABELS[severity][language]})` : ''}: ${said}`;
  }).map(([names, said]) => `- ${names.join(', ')}${said}`);
  const faulty = replies.filter(({ severity }) => severity);
  return [faultCountMessage(faulty.length, replies.length)[language], ...lines].join('\n');
}

/** Diagnoses of several clusters open with a line for each. Clusters that are equally bad keep their order. */
export function mergeClusterAnswers(given: ClusterReply[], language: Language): string {
  const replies = given.toSorted((one, other) => rankReply(one) - rankReply(other));
  const sections = groupAlike(
    replies,
    ({ name, answer, error = '' }) => answer ?? peerDidNotAnswerMessage(name, untranslatedText(error))[language],
  ).map(([names, answer]) => `${clustersHeading(names)[language]}\n${answer}`);
  const hasOverview = sections.length > 1 && replies.some(({ summary }) => summary);
  return [...(hasOverview ? [formatOverview(replies, language)] : []), ...sections].join('\n\n');
}
