// Writes symptoms as quotes and as charts.
import type { Redact, UnverifiedQuote } from '@dod/observations';
import { type Language, SECOND_MS } from '@dod/runtime';
import type { Chart } from '../chart.ts';
import { roundValue } from '../prometheus/quote-series.ts';
import type { BehaviourChange } from './behaviour-changes.ts';
import type { LevelShift } from './level-shifts.ts';
import { describeMeasure } from './messages.ts';
import type { Symptom } from './symptoms.ts';
import { getSeriesUnit, type ServiceSeries } from './telemetry-types.ts';

const MAX_CHART_POINTS = 240;
const QUOTED_VALUES = 8;

const toIsoTime = (seconds: number): string => new Date(seconds * SECOND_MS).toISOString();
const listValues = (values: (number | null)[]): string =>
  values.map((value) => (value === null ? '_' : roundValue(value))).join(' ');

function quoteShift({ series, usual, current, since }: LevelShift, redact: Redact): UnverifiedQuote[] {
  const { service, pod, signal, start, step, values, query } = series;
  const title = redact(`${pod ?? service}: ${describeMeasure(series).en}`);
  const from = Math.max(0, Math.round((since - start) / step) - 2);
  const words = `${title}: usual=${roundValue(usual)} since ${toIsoTime(since)}=${roundValue(current)} samples=${listValues(values.slice(from, from + QUOTED_VALUES))}`;
  const text = (): string =>
    [query, words, `From ${toIsoTime(start)}, every ${step}s: ${listValues(values.slice(-MAX_CHART_POINTS))}`]
      .filter(Boolean)
      .join('\n');
  const source = `${query ? 'prometheus' : 'series'}/${redact(pod ?? service)}/${signal}${series.peer ? `/${redact(series.peer)}` : ''}`;
  return [{ observation: { source, text }, words }];
}

function quoteChange(
  { service, operation, subject, before, after, since }: BehaviourChange,
  redact: Redact,
): UnverifiedQuote[] {
  const what = redact([operation, subject.kind, subject.callee, subject.name].filter(Boolean).join(' '));
  const words = `${before.hits}/${before.of} before ${toIsoTime(since)}, ${after.hits}/${after.of} after: ${what}`;
  const source = `${subject.kind.endsWith('log') ? 'logs' : 'traces'}/${redact(service)}/${subject.kind}`;
  return [{ observation: { source, text: () => words }, words }];
}

/** One quote from each source, for the first symptom that has it. */
export function quoteSymptoms(symptoms: Pick<Symptom, 'shift' | 'change'>[], redact: Redact): UnverifiedQuote[] {
  const all = symptoms.flatMap(({ shift, change }) =>
    shift ? quoteShift(shift, redact) : change ? quoteChange(change, redact) : [],
  );
  const first = all.filter(
    (one, index) => all.findIndex(({ observation }) => observation.source === one.observation.source) === index,
  );
  const query = symptoms[0]?.shift?.series.query;
  return first[0] && query ? first.toSpliced(1, 0, { ...first[0], words: query }) : first;
}

/** `beside` are drawn with it, where they have the same times. */
export function toShiftChart(
  { series, usual, since }: LevelShift,
  beside: ServiceSeries[],
  redact: Redact,
  language: Language = 'en',
): Chart {
  const { start, step, values, query = '' } = series;
  const skipped = Math.max(0, values.length - MAX_CHART_POINTS);
  return {
    title: redact(`${series.service}: ${describeMeasure(series)[language].trim()}`),
    query,
    unit: getSeriesUnit(series),
    start: start + skipped * step,
    step,
    series: [series, ...beside.filter((one) => one.start === start && one.step === step)].map((one) => ({
      name: redact(one.pod ?? one.service),
      values: one.values.slice(skipped, values.length).map((value) => (value === null ? null : roundValue(value))),
    })),
    usual: roundValue(usual),
    onset: toIsoTime(since),
  };
}
