import type { ComponentProps, ReactNode } from 'react';
import type { Overview } from '#wire';
import { Chart, type Series } from '../parts/chart.tsx';
import { Card } from '../parts/layout.tsx';
import type { Tone } from '../parts/status.tsx';
import { compact, count, money, percent, span } from '../words/format.ts';
import { overview as words } from '../words/overview.ts';

function Trend(chart: ComponentProps<typeof Chart>): ReactNode {
  const hasData = chart.series.some(({ summary }) => (chart.kind === 'bars' ? summary : summary !== null));
  return <Card title={chart.title}>{hasData ? <Chart {...chart} /> : <p className="empty">{words.nothing}</p>}</Card>;
}

export function Trends({ overview: { series, totals, figures, window } }: { overview: Overview }): ReactNode {
  const of = (key: keyof Overview['totals'], name: string, tone: Tone = 'accent'): Series => ({
    name,
    tone,
    summary: totals[key],
    points: series.map((step) => ({ at: Date.parse(step.at), value: step[key] })),
  });
  // The last step has begun, and is drawn at its full width.
  const [from = Date.parse(window.since), second = Date.parse(window.until)] = series.map(({ at }) => Date.parse(at));
  const period = { from, to: from + (second - from) * Math.max(1, series.length) };
  // Without configured prices, tokens cost nothing.
  const spent =
    totals.modelTokens > 0 && totals.modelCost === 0
      ? { title: words.tokens, series: [of('modelTokens', words.total)], format: compact }
      : { title: words.cost, series: [of('modelCost', words.total)], format: money };
  return (
    <div className="charts">
      <Trend
        {...period}
        title={words.volume}
        kind="bars"
        series={[of('alerts', words.alerts, 'quiet'), of('incidents', words.incidents)]}
        format={compact}
      />
      <Trend
        {...period}
        title={words.noise}
        kind="lines"
        series={[of('noiseReduction', words.noiseHint)]}
        format={percent}
      />
      <Trend
        {...period}
        title={words.figure.meanSecondsToResolve}
        kind="lines"
        series={[of('meanSecondsToResolve', words.mean)]}
        level={{ name: words.target, value: figures.meanSecondsToResolve.target }}
        format={span}
      />
      <Trend {...period} {...spent} kind="bars" />
    </div>
  );
}

export function Causes({ causes }: { causes: Overview['topCauses'] }): ReactNode {
  return (
    <Card title={words.causes}>
      {causes.length === 0 && <p className="faint">{words.nothing}</p>}
      <ul className="shares">
        {causes.map((one) => (
          <li key={one.cause}>
            <span>{one.cause}</span>
            <span className="faint">{count(one.count)}</span>
            <progress aria-label={one.cause} value={one.count} max={causes[0]?.count} />
          </li>
        ))}
      </ul>
    </Card>
  );
}
