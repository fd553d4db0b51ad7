import type { ComponentProps, ReactNode } from 'react';
import type { Overview } from '#api-types';
import { Chart, type ChartSeries } from '../components/chart.tsx';
import { Card } from '../components/layout.tsx';
import type { ColorTone } from '../components/status-indicators.tsx';
import { formatCompactNumber, formatCost, formatNumber, formatPercent, formatSeconds } from '../format.ts';
import { overviewLabels } from '../messages/index.ts';

function Trend(chart: ComponentProps<typeof Chart>): ReactNode {
  const hasData = chart.series.some(({ summary }) => (chart.kind === 'bars' ? summary : summary !== null));
  return (
    <Card title={chart.title}>
      {hasData ? <Chart {...chart} /> : <p className="empty">{overviewLabels.nothing}</p>}
    </Card>
  );
}

export function TrendCharts({ overview: { series, totals, figures, window } }: { overview: Overview }): ReactNode {
  const toSeries = (key: keyof Overview['totals'], name: string, tone: ColorTone = 'accent'): ChartSeries => ({
    name,
    tone,
    summary: totals[key],
    points: series.map((step) => ({ at: Date.parse(step.at), value: step[key] })),
  });
  // The last bucket is incomplete, but is drawn at its full width.
  const [from = Date.parse(window.since), second = Date.parse(window.until)] = series.map(({ at }) => Date.parse(at));
  const period = { from, to: from + (second - from) * Math.max(1, series.length) };
  // Without configured prices, tokens cost nothing.
  const spent =
    totals.modelTokens > 0 && totals.modelCost === 0
      ? {
          title: overviewLabels.tokens,
          series: [toSeries('modelTokens', overviewLabels.total)],
          format: formatCompactNumber,
        }
      : { title: overviewLabels.cost, series: [toSeries('modelCost', overviewLabels.total)], format: formatCost };
  return (
    <div className="charts">
      <Trend
        {...period}
        title={overviewLabels.volume}
        kind="bars"
        series={[toSeries('alerts', overviewLabels.alerts, 'neutral'), toSeries('incidents', overviewLabels.incidents)]}
        format={formatCompactNumber}
      />
      <Trend
        {...period}
        title={overviewLabels.noise}
        kind="lines"
        series={[toSeries('noiseReduction', overviewLabels.noiseHint)]}
        format={formatPercent}
      />
      <Trend
        {...period}
        title={overviewLabels.figure.meanSecondsToResolve}
        kind="lines"
        series={[toSeries('meanSecondsToResolve', overviewLabels.mean)]}
        level={{ name: overviewLabels.target, value: figures.meanSecondsToResolve.target }}
        format={formatSeconds}
      />
      <Trend {...period} {...spent} kind="bars" />
    </div>
  );
}

export function TopCausesCard({ causes }: { causes: Overview['topCauses'] }): ReactNode {
  return (
    <Card title={overviewLabels.causes}>
      {causes.length === 0 && <p className="muted">{overviewLabels.nothing}</p>}
      <ul className="bar-list">
        {causes.map((one) => (
          <li key={one.cause}>
            <span>{one.cause}</span>
            <span className="muted">{formatNumber(one.count)}</span>
            <progress aria-label={one.cause} value={one.count} max={causes[0]?.count} />
          </li>
        ))}
      </ul>
    </Card>
  );
}
