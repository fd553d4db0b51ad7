// The timeline, the metrics and the summary of logs, as the terminal, `dod show` and the card print them.
import { describeBreakdown, describeChart } from '@dod/metrics';
import { describeTarget } from '@dod/procedures';
import type { Language } from '@dod/runtime';
import { REPORT_LABELS } from '../messages/report.ts';
import type { Report, ReportContext, TimelineChange } from '../types/index.ts';

/** What changed, the latest first. A report stored by an earlier version has only its rollouts. */
export function listTimelineChanges({ context }: Report, language: Language): TimelineChange[] {
  return (
    context?.changes ??
    (context?.rollouts ?? []).map(({ at, resource, revision, changes }) => ({
      at,
      kind: 'rollout',
      resource,
      summary: [`${REPORT_LABELS.revision[language]} ${revision}`, ...changes].join('; '),
      involved: false,
    }))
  );
}

export const formatChange = ({ resource, summary }: Pick<TimelineChange, 'resource' | 'summary'>): string =>
  `${describeTarget(resource)}: ${summary}`;

export function formatLogSummaryLines({ context }: Report): string[] {
  if (!context?.logs) return [];
  const { read, errors } = context.logs;
  return [
    read,
    ...errors.map(({ resource, count, message, note }) => `${resource.name}, ×${count}: ${message} (${note})`),
  ];
}

/** A path of one service says nothing that the finding does not. */
export const formatCallPathLines = ({ context }: Report): string[] =>
  context?.callPath && context.callPath.length > 1 ? [context.callPath.join(' → ')] : [];

export const formatChartLines = (charts: ReportContext['charts'], language: Language): string[] =>
  (charts ?? []).flatMap((chart) => [
    describeChart(chart)[language],
    ...(chart.breakdown ? describeBreakdown(chart.breakdown) : []).map((line) => `  ${line[language]}`),
  ]);
