import { describeTarget } from '@dod/procedures';
import { type Language, toPrintableLine } from '@dod/runtime';
import { truncateEnd } from '../messages/format.ts';
import { noCauseFoundMessage, otherFindingsMessage, REPORT_LABELS } from '../messages/report.ts';
import { getFindingSeverity } from '../ranking/finding-severity.ts';
import type { Report } from '../types/index.ts';
import { chooseNoFindingsLabel } from './terminal.ts';

const LONGEST_SENTENCE = 200;

/** Creates the report of an investigation that could not begin. */
export function createEmptyReport(why: string): Report {
  return { status: 'partial', findings: [], recommendations: [], limitations: [why] };
}

/** The likeliest root cause in full, or why there is none. */
export function summarizeReport({ findings, limitations }: Report, language: Language): string {
  return findings[0]?.rootCause ?? noCauseFoundMessage(limitations[0])[language];
}

/** A full stop inside quotation marks or backticks belongs to a quoted log line, and ends nothing. */
function takeFirstSentence(words: string): string {
  const marks = words.matchAll(/"[^"]*"|`[^`]*`|“[^”]*”|(\.(?= [A-Z])|。)/g);
  const end = [...marks].find(([, stop]) => stop)?.index ?? words.length;
  return truncateEnd(words.slice(0, end + 1), LONGEST_SENTENCE);
}

function listSummarySentences(report: Report, language: Language): string[] {
  const [first, ...others] = report.findings;
  if (!first)
    return [
      REPORT_LABELS[chooseNoFindingsLabel(report)][language],
      ...report.limitations.slice(0, 1).map(takeFirstSentence),
    ];
  const critical = others.filter((one) => getFindingSeverity(one) === 'critical');
  const sentence = takeFirstSentence(first.rootCause);
  return [
    sentence.includes(first.resource.name) ? sentence : `${describeTarget(first.resource)}: ${sentence}`,
    ...(others.length > 0 ? [otherFindingsMessage(others.length, critical.length)[language]] : []),
  ];
}

/** Writes the summary from the rest of the report. Call it again after changing the findings or the limitations. */
export function withReportSummary(report: Report, language: Language): Report & { summary: string } {
  return { ...report, summary: toPrintableLine(listSummarySentences(report, language).join(' ')) };
}
