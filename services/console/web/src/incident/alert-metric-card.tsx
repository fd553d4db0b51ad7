import type { ReactNode } from 'react';
import type { IncidentDetail, IncidentMetricChart } from '#api-types';
import { useApiQuery } from '../api/hooks.ts';
import { CHART_SERIES_COLORS, Chart } from '../components/chart.tsx';
import { Card } from '../components/layout.tsx';
import { CodeSnippet } from '../components/links-and-snippets.tsx';
import { QueryBoundary } from '../components/query-boundary.tsx';
import { formatCompactNumber } from '../format.ts';
import { incidentPageLabels, metricEvidenceLabels } from '../messages/index.ts';
import { listChangeChartEvents } from './change-chart-events.ts';

/** Series are named by the labels that tell them apart. */
function formatSeriesName(labels: Record<string, string>, all: IncidentMetricChart['series']): string {
  const own = Object.entries(labels).filter(([name, value]) => all.some((other) => other.labels[name] !== value));
  return own.map(([, value]) => value).join(' ') || incidentPageLabels.value;
}

function Plot({ metric, incident }: { metric: IncidentMetricChart; incident: IncidentDetail }): ReactNode {
  const { status, error, threshold, series } = metric;
  if (status === 'failed') return <p className="notice warn">{error}</p>;
  if (series.length === 0)
    return <p className="muted">{status === 'ok' ? incidentPageLabels.noSamples : incidentPageLabels.noPrometheus}</p>;
  return (
    <Chart
      title={incidentPageLabels.metric}
      kind="lines"
      from={Date.parse(metric.from)}
      to={Date.parse(metric.to)}
      format={formatCompactNumber}
      level={threshold === null ? undefined : { name: incidentPageLabels.threshold, value: threshold }}
      events={[
        { name: incidentPageLabels.alertBegan, tone: 'bad', at: Date.parse(incident.createdAt) },
        ...listChangeChartEvents(incident.diagnosis),
      ]}
      series={series.map(({ labels, points }, index) => ({
        name: formatSeriesName(labels, series),
        tone: CHART_SERIES_COLORS[index % CHART_SERIES_COLORS.length] ?? 'accent',
        summary: points.at(-1)?.value,
        points: points.map(({ at, value }) => ({ at: Date.parse(at), value })),
      }))}
    />
  );
}

export function AlertMetricCard({ incident }: { incident: IncidentDetail }): ReactNode {
  const query = useApiQuery<IncidentMetricChart>(`/incidents/${incident.id}/metric`);
  if (query.isPending || query.data?.status === 'no_expression') return null;
  return (
    <Card title={incidentPageLabels.metric} aside={<span className="muted">{metricEvidenceLabels.live}</span>}>
      <QueryBoundary query={query}>
        {(metric) => (
          <>
            <Plot metric={metric} incident={incident} />
            {metric.expression && <CodeSnippet text={metric.expression} />}
          </>
        )}
      </QueryBoundary>
    </Card>
  );
}
