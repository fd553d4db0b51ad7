// The metrics as the diagnosis read them. They are stored with the report, so they outlast Prometheus' own data.
import type { LabelBreakdown, Chart as StoredChart } from '@dod/metrics';
import { formatMetricValue } from '@dod/metrics/values';
import { Fragment, type ReactNode } from 'react';
import type { Report } from '#api-types';
import { CHART_SERIES_COLORS, Chart, type ChartEventMarker } from '../components/chart.tsx';
import { Icon } from '../components/icon.tsx';
import { Card } from '../components/layout.tsx';
import { CodeSnippet } from '../components/links-and-snippets.tsx';
import { formatDateTime, formatPercent } from '../format.ts';
import { language } from '../language.ts';
import { incidentPageLabels, metricEvidenceLabels } from '../messages/index.ts';
import { listChangeChartEvents } from './change-chart-events.ts';

const timeAt = ({ start, step }: StoredChart, index: number): number => (start + index * step) * 1000;
const findEnd = (chart: StoredChart): number =>
  timeAt(chart, Math.max(1, ...chart.series.map(({ values }) => values.length)) - 1);

function CallPath({ services }: { services: string[] }): ReactNode {
  const last = services.length - 1;
  return (
    <div className="stack tight">
      <h3 className="label">{metricEvidenceLabels.callPath}</h3>
      <ol className="call-path" aria-label={metricEvidenceLabels.callPath}>
        {services.map((name, index) => (
          <Fragment key={name}>
            {index > 0 && (
              <li className="muted" aria-hidden="true">
                <Icon name="arrow" />
              </li>
            )}
            <li className={index === last ? 'node bad' : 'node'}>
              <small>{metricEvidenceLabels[index === last ? 'origin' : index === 0 ? 'alerted' : 'between']}</small>
              {name}
            </li>
          </Fragment>
        ))}
      </ol>
    </div>
  );
}

function BreakdownTable({ breakdown: { label, unit, isEven, values } }: { breakdown: LabelBreakdown }): ReactNode {
  const show = (value: number | null): string => (value === null ? '–' : formatMetricValue(value, unit)[language]);
  return (
    <>
      <table className="breakdown">
        <thead>
          <tr>
            {[label, metricEvidenceLabels.usual, metricEvidenceLabels.current, metricEvidenceLabels.share].map(
              (heading, index) => (
                <th key={index} scope="col">
                  {heading}
                </th>
              ),
            )}
          </tr>
        </thead>
        <tbody>
          {values.map(({ value, usual, current, share, accountsForChange }) => {
            // A value that moved the other way has a share below 0, which leaves more than all of it to the others.
            const part = Math.min(1, Math.max(0, share));
            return (
              <tr key={value} className={accountsForChange ? 'culprit' : undefined}>
                <th scope="row">{value || '–'}</th>
                <td>{show(usual)}</td>
                <td>{show(current)}</td>
                <td>
                  {formatPercent(part)} <progress aria-hidden="true" value={part} />
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
      {isEven && <p className="muted">{metricEvidenceLabels.even(label)}</p>}
    </>
  );
}

function ChartView({ chart, changes }: { chart: StoredChart; changes: ChartEventMarker[] }): ReactNode {
  const { title, query, unit, series, threshold, usual, onset, runsOutAt, breakdown } = chart;
  const format = (value: number): string => formatMetricValue(value, unit)[language];
  const notes = [
    usual !== undefined && metricEvidenceLabels.usualLevel(format(usual)),
    runsOutAt && metricEvidenceLabels.runsOut(formatDateTime(runsOutAt)),
  ].filter(Boolean);
  return (
    <div className="stack tight">
      <h3>
        {title} {notes.length > 0 && <span className="muted">· {notes.join(' · ')}</span>}
      </h3>
      <Chart
        title={title}
        kind="lines"
        from={timeAt(chart, 0)}
        to={findEnd(chart)}
        format={format}
        level={threshold && { name: incidentPageLabels.threshold, value: threshold.value }}
        events={
          onset ? [...changes, { name: metricEvidenceLabels.onset, tone: 'bad', at: Date.parse(onset) }] : changes
        }
        series={series.map(({ name, values }, index) => ({
          name,
          tone: CHART_SERIES_COLORS[index % CHART_SERIES_COLORS.length] ?? 'accent',
          summary: values.at(-1),
          points: values.map((value, position) => ({ at: timeAt(chart, position), value })),
        }))}
      />
      {breakdown && <BreakdownTable breakdown={breakdown} />}
      {query && (
        <details>
          <summary>{metricEvidenceLabels.query}</summary>
          <CodeSnippet text={query} />
        </details>
      )}
    </div>
  );
}

export function MetricEvidenceCard({ report }: { report: Report }): ReactNode {
  const { charts = [], callPath = [] } = report.context ?? {};
  if (charts.length === 0 && callPath.length < 2) return null;
  const readAt = charts.length > 0 && formatDateTime(Math.max(...charts.map(findEnd)));
  const changes = listChangeChartEvents(report);
  return (
    <Card
      title={metricEvidenceLabels.title}
      aside={readAt && <span className="muted">{metricEvidenceLabels.readAt(readAt)}</span>}
    >
      {callPath.length > 1 && <CallPath services={callPath} />}
      {charts.map((chart, index) => (
        <ChartView key={index} chart={chart} changes={changes} />
      ))}
    </Card>
  );
}
