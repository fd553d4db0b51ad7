import { describeTarget } from '@dod/procedures';
import { type Language, toPrintableLine } from '@dod/runtime';
import { formatRunbookCitation, formatSimilarIncident } from '../messages/citations.ts';
import { describeModelActivity } from '../messages/model-activity.ts';
import { FINDING_SEVERITY_LABELS, REPORT_LABELS } from '../messages/report.ts';
import { getFindingSeverity } from '../ranking/finding-severity.ts';
import type { Finding, Report } from '../types/index.ts';
import {
  formatCallPathLines,
  formatChange,
  formatChartLines,
  formatLogSummaryLines,
  listTimelineChanges,
} from './context-sections.ts';

export function formatFindingTitle(
  { resource, cause, severity, confidence, outage, foundBy }: Finding,
  language: Language,
): string {
  const notes = [
    FINDING_SEVERITY_LABELS[getFindingSeverity({ severity, outage })][language],
    `${REPORT_LABELS.confidence[language]} ${Math.round(confidence * 100)}%`,
    ...(foundBy === 'model' ? [REPORT_LABELS.byModel[language]] : []),
    ...(outage ? [REPORT_LABELS.outage[language]] : []),
  ];
  return `${describeTarget(resource)}: ${cause} (${notes.join(', ')})`;
}

/** The sections that follow the advice, leaving out the empty ones. */
export function listContextSections(report: Report, language: Language): { heading: string; lines: string[] }[] {
  const { context, limitations, model, knowledge } = report;
  const sections = {
    callPath: formatCallPathLines(report),
    charts: formatChartLines(context?.charts, language),
    runbook: knowledge?.runbook && [formatRunbookCitation(knowledge.runbook), ...knowledge.runbook.text.split(/\n+/)],
    similar: knowledge?.similar.map((one) => formatSimilarIncident(language, one)),
    settling: context?.settling.map(describeTarget),
    ruledOut: context?.ruledOut,
    logs: formatLogSummaryLines(report),
    changes: listTimelineChanges(report, language).map((one) => `${one.at.replace(/\.\d+/, '')}  ${formatChange(one)}`),
    alertValues: context?.alertValues?.map(({ source, quote }) => `${source} | ${quote}`),
    relatedAlerts: context?.relatedAlerts.map(
      ({ name, severity, incidentId }) => `${name} (${severity}) ${incidentId ?? ''}`,
    ),
    model: model && describeModelActivity(model).map((line) => line[language]),
    limitations,
  };
  return Object.entries(sections).flatMap(([name, lines]) =>
    lines?.length ? [{ heading: REPORT_LABELS[name as keyof typeof sections][language], lines }] : [],
  );
}

/** What stands in place of findings. A report has no context when nothing was read. */
export function chooseNoFindingsLabel({ status, context }: Report): keyof typeof REPORT_LABELS {
  if (status === 'completed') return 'healthy';
  return context ? 'incomplete' : 'notDiagnosed';
}

/** What opens a report. A single finding is its own summary, so nothing stands above it. */
export function listOpeningLines(report: Report, language: Language): string[] {
  const { findings, summary } = report;
  if (findings.length === 0) return [REPORT_LABELS[chooseNoFindingsLabel(report)][language]];
  return summary && findings.length > 1 ? [`${REPORT_LABELS.summary[language]}: ${summary}`] : [];
}

/** A report as lines that are safe to print. */
export function renderReportForTerminal(report: Report, language: Language = 'en'): string[] {
  const say = (heading: keyof typeof REPORT_LABELS): string => REPORT_LABELS[heading][language];
  const section = (heading: string, lines: string[]): string[] =>
    lines.length > 0 ? [heading, ...lines.map((line) => `  ${line}`)] : [];
  const { findings } = report;

  const blocks = [
    listOpeningLines(report, language),
    ...findings.map((finding) =>
      section(formatFindingTitle(finding, language), [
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
    ...listContextSections(report, language).map(({ heading, lines }) => section(heading, lines)),
  ];
  return joinLineBlocks(blocks).map(toPrintableLine);
}

/** Blocks of lines, with an empty line between them. */
export const joinLineBlocks = (blocks: string[][]): string[] =>
  blocks.filter((block) => block.length > 0).flatMap((block, index) => (index > 0 ? ['', ...block] : block));
