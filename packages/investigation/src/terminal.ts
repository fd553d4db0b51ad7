import { stripVTControlCharacters } from 'node:util';
import { describeTarget } from '@dod/procedures';
import type { Finding, Report } from './report.ts';
import { citationOf, precedentIn } from './words/citations.ts';
import { describeWork } from './words/model.ts';
import { HEADINGS } from './words/report.ts';
import type { Language } from './words/text.ts';

/** Logs and events are anyone's text: nothing in them may move the cursor, break a line or reorder one. */
export const inert = (line: string): string =>
  stripVTControlCharacters(line).replace(/[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu, ' ');

export function titleOf({ resource, cause, confidence, outage, foundBy }: Finding, language: Language): string {
  const notes = [
    `${HEADINGS.confidence[language]} ${Math.round(confidence * 100)}%`,
    ...(foundBy === 'model' ? [HEADINGS.byModel[language]] : []),
    ...(outage ? [HEADINGS.outage[language]] : []),
  ];
  return `${describeTarget(resource)}: ${cause} (${notes.join(', ')})`;
}

/** The sections that follow the advice, leaving out the empty ones. */
export function remarksOn(
  { context, limitations, model, knowledge }: Report,
  language: Language,
): { heading: string; lines: string[] }[] {
  const sections = {
    runbook: knowledge?.runbook && [citationOf(knowledge.runbook), ...knowledge.runbook.text.split(/\n+/)],
    similar: knowledge?.similar.map((one) => precedentIn(language, one)),
    settling: context?.settling.map(describeTarget),
    ruledOut: context?.ruledOut,
    rollouts: context?.rollouts.map(({ at, resource, revision, changes }) =>
      [
        `${at.replace(/\.\d+/, '')}  ${describeTarget(resource)}, ${HEADINGS.revision[language]} ${revision}`,
        ...changes,
      ].join('; '),
    ),
    alertValues: context?.alertValues?.map(({ source, quote }) => `${source} | ${quote}`),
    relatedAlerts: context?.relatedAlerts.map(
      ({ name, severity, incidentId }) => `${name} (${severity}) ${incidentId ?? ''}`,
    ),
    model: model && describeWork(model).map((line) => line[language]),
    limitations,
  };
  return Object.entries(sections).flatMap(([name, lines]) =>
    lines?.length ? [{ heading: HEADINGS[name as keyof typeof sections][language], lines }] : [],
  );
}

/** A report as lines that are safe to print. */
export function renderReport(report: Report, language: Language = 'en'): string[] {
  const say = (heading: keyof typeof HEADINGS): string => HEADINGS[heading][language];
  const section = (heading: string, lines: string[]): string[] =>
    lines.length > 0 ? [heading, ...lines.map((line) => `  ${line}`)] : [];
  const { findings } = report;

  const blocks = [
    findings.length > 0 ? [] : [say(report.status === 'completed' ? 'healthy' : 'incomplete')],
    ...findings.map((finding) =>
      section(titleOf(finding, language), [
        finding.rootCause,
        ...finding.evidence.map(({ source, quote }) => `  ${source} | ${quote}`),
        ...(finding.affects.length > 0 ? [`${say('affects')}: ${finding.affects.map(describeTarget).join(', ')}`] : []),
      ]),
    ),
    section(
      say('advice'),
      report.recommendations.flatMap(({ action, command, risk }) => [
        `- ${action}`,
        ...(command ? [`    ${command}`] : []),
        ...(risk ? [`    ${say('risk')}: ${risk}`] : []),
      ]),
    ),
    ...remarksOn(report, language).map(({ heading, lines }) => section(heading, lines)),
  ];
  return spaced(blocks).map(inert);
}

/** Blocks of lines, with an empty line between them. */
export const spaced = (blocks: string[][]): string[] =>
  blocks.filter((block) => block.length > 0).flatMap((block, index) => (index > 0 ? ['', ...block] : block));
