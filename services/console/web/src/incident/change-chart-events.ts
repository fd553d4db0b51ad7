import type { Report } from '#api-types';
import type { ChartEventMarker } from '../components/chart.tsx';
import { metricEvidenceLabels } from '../messages/index.ts';

const MAX_MARKED = 4;

/** The changes to mark on a chart. Changes to what is at fault are kept before others. */
export const listChangeChartEvents = (report: Report | null): ChartEventMarker[] =>
  (report?.context?.changes ?? [])
    .toSorted((one, other) => Number(other.involved) - Number(one.involved))
    .slice(0, MAX_MARKED)
    .map(({ kind, resource, at }) => ({
      name: metricEvidenceLabels.change[kind](resource.name),
      tone: 'neutral',
      at: Date.parse(at),
    }));
