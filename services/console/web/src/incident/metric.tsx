import type { ReactNode } from 'react';
import type { IncidentDetail, Metric as Plotted } from '#wire';
import { useApi } from '../api/hooks.ts';
import { Chart } from '../parts/chart.tsx';
import { Card } from '../parts/layout.tsx';
import { Loaded } from '../parts/loaded.tsx';
import { Snippet } from '../parts/text.tsx';
import { compact } from '../words/format.ts';
import { incident as words } from '../words/incident.ts';

const TONES = ['accent', 'good', 'quiet', 'warn', 'bad'] as const;

/** Series are named by the labels that tell them apart. */
function nameOf(labels: Record<string, string>, all: Plotted['series']): string {
  const own = Object.entries(labels).filter(([name, value]) => all.some((other) => other.labels[name] !== value));
  return own.map(([, value]) => value).join(' ') || words.value;
}

function Plot({ metric, began }: { metric: Plotted; began: string }): ReactNode {
  const { status, error, threshold, series } = metric;
  if (status === 'failed') return <p className="notice warn">{error}</p>;
  if (series.length === 0) return <p className="faint">{status === 'ok' ? words.noSamples : words.noPrometheus}</p>;
  return (
    <Chart
      title={words.metric}
      kind="lines"
      from={Date.parse(metric.from)}
      to={Date.parse(metric.to)}
      format={compact}
      level={threshold === null ? undefined : { name: words.threshold, value: threshold }}
      event={{ name: words.alertBegan, at: Date.parse(began) }}
      series={series.map(({ labels, points }, index) => ({
        name: nameOf(labels, series),
        tone: TONES[index % TONES.length] ?? 'accent',
        summary: points.at(-1)?.value,
        points: points.map(({ at, value }) => ({ at: Date.parse(at), value })),
      }))}
    />
  );
}

export function Metric({ incident }: { incident: IncidentDetail }): ReactNode {
  const query = useApi<Plotted>(`/incidents/${incident.id}/metric`);
  if (query.isPending || query.data?.status === 'no_expression') return null;
  return (
    <Card title={words.metric}>
      <Loaded query={query}>
        {(metric) => (
          <>
            <Plot metric={metric} began={incident.createdAt} />
            {metric.expression && <Snippet text={metric.expression} />}
          </>
        )}
      </Loaded>
    </Card>
  );
}
