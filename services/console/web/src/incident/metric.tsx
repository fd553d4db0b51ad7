import type { ReactNode } from 'react';
import type { IncidentDetail, IncidentMetricChart } from '#api-types';
import { useApiQuery } from '../api/hooks.ts';
import { CHART_SERIES_COLORS, Chart } from '../components/chart.tsx';
import { Card } from '../components/layout.tsx';
import { QueryResult } from '../components/query-result.tsx';
import { CodeSnippet } from '../components/text.tsx';
import { formatCompact } from '../format.ts';
import { incidentText, metricsText } from '../messages/index.ts';
import { listChangeEvents } from './change-events.ts';

/** Series are named by the labels that tell them apart. */
function formatSeriesName(labels: Record<string, string>, all: IncidentMetricChart['series']): string {
  const own = Object.entries(labels).filter(([name, value]) => all.some((other) => other.labels[name] !== value));
  return own.map(([, value]) => value).join(' ') || incidentText.value;
}

function Plot({ metric, incident }: { metric: IncidentMetricChart; incident: IncidentDetail }): ReactNode {
  const { status, error, threshold, series } = metric;
  if (status === 'failed') return <p className="notice warn">{error}</p>;
  if (series.length === 0)
    return <p className="muted">{status === 'ok' ? incidentText.noSamples : incidentText.noPrometheus}</p>;
  return (
    <Chart
      title={incidentText.metric}
      kind="lines"
      from={Date.parse(metric.from)}
      to={Date.parse(metric.to)}
      format={formatCompact}
      level={threshold === null ? undefined : { name: incidentText.threshold, value: threshold }}
      events={[
        { name: incidentText.alertBegan, tone: 'bad', at: Date.parse(incident.createdAt) },
        ...listChangeEvents(incident.diagnosis),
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

export function MetricCard({ incident }: { incident: IncidentDetail }): ReactNode {
  const query = useApiQuery<IncidentMetricChart>(`/incidents/${incident.id}/metric`);
  if (query.isPending || query.data?.status === 'no_expression') return null;
  return (
    <Card title={incidentText.metric} aside={<span className="muted">{metricsText.live}</span>}>
      <QueryResult query={query}>
        {(metric) => (
          <>
            <Plot metric={metric} incident={incident} />
            {metric.expression && <CodeSnippet text={metric.expression} />}
          </>
        )}
      </QueryResult>
    </Card>
  );
}
