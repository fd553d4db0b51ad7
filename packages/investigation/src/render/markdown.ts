import { describeTarget } from '@dod/procedures';
import { type Language, toPrintableLine } from '@dod/runtime';
import { REPORT_LABELS } from '../messages/report.ts';
import type { Finding, Report } from '../types/index.ts';
import { formatFindingTitle, joinLineBlocks, listContextSections, listOpeningLines } from './terminal.ts';

/** Text as a code span, in which nothing is markup, a link or a mention. */
function formatCodeSpan(words: string): string {
  const longest = (words.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  const fence = '`'.repeat(longest + 1);
  return longest > 0 ? `${fence} ${toPrintableLine(words)} ${fence}` : `${fence}${toPrintableLine(words)}${fence}`;
}

/** Matches a word that a renderer turns into a link or a mention, even with its punctuation escaped. */
const AUTOLINKED_WORD = /@|:\/\/|www\./i;

/** Escapes a sentence, which may contain a log line, so that none of it is read as Markdown. */
const escapeProse = (words: string): string =>
  toPrintableLine(words)
    .trim()
    .split(' ')
    .map((word) => (AUTOLINKED_WORD.test(word) ? formatCodeSpan(word) : word.replace(/[\\`*_[\]<>&|~#$]/g, '\\$&')))
    .join(' ')
    .replace(/^[-+]|(?<=^\d{1,9})[.)]/, '\\$&');

function renderFinding(finding: Finding, language: Language): string[][] {
  const { rootCause, evidence, affects } = finding;
  return [
    [`## ${escapeProse(formatFindingTitle(finding, language))}`],
    [escapeProse(rootCause)],
    evidence.map(({ source, quote }) => `- ${escapeProse(source)}: ${formatCodeSpan(quote)}`),
    affects.length > 0
      ? [escapeProse(`${REPORT_LABELS.affects[language]}: ${affects.map(describeTarget).join(', ')}`)]
      : [],
  ];
}

/** A report as lines of CommonMark, for a ticket or a review. */
export function renderReportMarkdown(report: Report, language: Language = 'en'): string[] {
  const say = (heading: keyof typeof REPORT_LABELS): string => REPORT_LABELS[heading][language];
  const section = (heading: string, lines: string[]): string[][] =>
    lines.length > 0 ? [[`## ${heading}`], lines] : [];
  const advice = report.recommendations.flatMap(({ action, command, risk }) => [
    `- ${escapeProse(action)}`,
    ...(command ? [`  - ${formatCodeSpan(command)}`] : []),
    ...(risk ? [`  - ${say('risk')}: ${escapeProse(risk)}`] : []),
  ]);
  return joinLineBlocks([
    listOpeningLines(report, language).map(escapeProse),
    ...report.findings.flatMap((finding) => renderFinding(finding, language)),
    ...section(say('advice'), advice),
    ...listContextSections(report, language).flatMap(({ heading, lines }) =>
      section(
        heading,
        lines.map((line) => `- ${escapeProse(line)}`),
      ),
    ),
  ]);
}
