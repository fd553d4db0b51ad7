import { stripVTControlCharacters } from 'node:util';
import { describeTarget } from '@dod/procedures';
import type { Finding, Report } from './report.ts';
import { HEADINGS } from './words/report.ts';
import type { Language } from './words/text.ts';

type Say = (heading: keyof typeof HEADINGS) => string;

/** Logs and events are anyone's text: nothing in them may move the cursor, break a line or reorder one. */
const inert = (line: string): string =>
  stripVTControlCharacters(line).replace(/[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu, ' ');

function findingLines(finding: Finding, say: Say): string[] {
  const notes = [
    `${say('confidence')} ${Math.round(finding.confidence * 100)}%`,
    ...(finding.outage ? [say('outage')] : []),
  ];
  return [
    `${describeTarget(finding.resource)}: ${finding.cause} (${notes.join(', ')})`,
    `  ${finding.rootCause}`,
    ...finding.evidence.map(({ source, quote }) => `    ${source} | ${quote}`),
    ...(finding.affects.length > 0 ? [`  ${say('affects')}: ${finding.affects.map(describeTarget).join(', ')}`] : []),
  ];
}

/** A report as lines that are safe to print. */
export function renderReport(report: Report, language: Language = 'en'): string[] {
  const say: Say = (heading) => HEADINGS[heading][language];
  const section = (heading: keyof typeof HEADINGS, lines: string[] = []): string[] =>
    lines.length > 0 ? [say(heading), ...lines.map((line) => `  ${line}`)] : [];
  const { findings, context } = report;

  const blocks = [
    findings.length > 0 ? [] : [say(report.status === 'completed' ? 'healthy' : 'incomplete')],
    ...findings.map((finding) => findingLines(finding, say)),
    section(
      'advice',
      report.recommendations.flatMap(({ action, command, risk }) => [
        `- ${action}`,
        ...(command ? [`    ${command}`] : []),
        ...(risk ? [`    ${say('risk')}: ${risk}`] : []),
      ]),
    ),
    section('settling', context?.settling.map(describeTarget)),
    section('ruledOut', context?.ruledOut),
    section(
      'rollouts',
      context?.rollouts.map(({ at, resource, revision, changes }) =>
        [`${at.replace(/\.\d+/, '')}  ${describeTarget(resource)}, ${say('revision')} ${revision}`, ...changes].join(
          '; ',
        ),
      ),
    ),
    section(
      'relatedAlerts',
      context?.relatedAlerts.map(({ name, severity, incidentId }) => `${name} (${severity}) ${incidentId ?? ''}`),
    ),
    section('limitations', report.limitations),
  ];
  return blocks
    .filter((block) => block.length > 0)
    .flatMap((block, index) => (index > 0 ? ['', ...block] : block))
    .map(inert);
}
