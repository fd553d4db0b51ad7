import { describeTarget } from '@dod/procedures';
import type { Finding, Report } from './report.ts';
import { inert, remarksOn, spaced, titleOf } from './terminal.ts';
import { HEADINGS } from './words/report.ts';
import type { Language } from './words/text.ts';

/** Text as a code span, in which nothing is markup, a link or a mention. */
function code(words: string): string {
  const longest = (words.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  const fence = '`'.repeat(longest + 1);
  return longest > 0 ? `${fence} ${inert(words)} ${fence}` : `${fence}${inert(words)}${fence}`;
}

/** What a renderer would turn into a link or a mention, even with its punctuation escaped. */
const LIVE_WORD = /@|:\/\/|www\./i;

/** A sentence that may hold a log line. */
const prose = (words: string): string =>
  inert(words)
    .trim()
    .split(' ')
    .map((word) => (LIVE_WORD.test(word) ? code(word) : word.replace(/[\\`*_[\]<>&|~#$]/g, '\\$&')))
    .join(' ')
    .replace(/^[-+]|(?<=^\d{1,9})[.)]/, '\\$&');

function findingBlocks(finding: Finding, language: Language): string[][] {
  const { rootCause, evidence, affects } = finding;
  return [
    [`## ${prose(titleOf(finding, language))}`],
    [prose(rootCause)],
    evidence.map(({ source, quote }) => `- ${prose(source)}: ${code(quote)}`),
    affects.length > 0 ? [prose(`${HEADINGS.affects[language]}: ${affects.map(describeTarget).join(', ')}`)] : [],
  ];
}

/** A report as lines of CommonMark, for a ticket or a review. */
export function renderMarkdown(report: Report, language: Language = 'en'): string[] {
  const say = (heading: keyof typeof HEADINGS): string => HEADINGS[heading][language];
  const section = (heading: string, lines: string[]): string[][] =>
    lines.length > 0 ? [[`## ${heading}`], lines] : [];
  const advice = report.recommendations.flatMap(({ action, command, risk }) => [
    `- ${prose(action)}`,
    ...(command ? [`  - ${code(command)}`] : []),
    ...(risk ? [`  - ${say('risk')}: ${prose(risk)}`] : []),
  ]);
  return spaced([
    report.findings.length > 0 ? [] : [say(report.status === 'completed' ? 'healthy' : 'incomplete')],
    ...report.findings.flatMap((finding) => findingBlocks(finding, language)),
    ...section(say('advice'), advice),
    ...remarksOn(report, language).flatMap(({ heading, lines }) =>
      section(
        heading,
        lines.map((line) => `- ${prose(line)}`),
      ),
    ),
  ]);
}
