// Finds the series behind an alert, and reads it against its threshold over time.
import type { ClusterAlert, Labels } from '@dod/cluster';
import { DAY_MS, HOUR_MS, SECOND_MS } from '@dod/runtime';
import type { InstantSample, PrometheusReader, RangeSeries } from '../prometheus/reader.ts';
import type { TimeRange } from '../prometheus/types.ts';
import { addLabelMatchers, toMatchers } from '../promql/add-label-matchers.ts';
import { printPromql } from '../promql/print.ts';
import { evaluateConstant, isFunctionCall, type PromqlExpr } from '../promql/syntax-tree.ts';
import { analyzeConditionHistory, type ConditionHistory } from './condition-history.ts';
import { type AlertCondition, satisfiesComparison } from './rule-conditions.ts';

const POINTS = 240;
const MIN_STEP_SECONDS = 15;
const LOOKBACK_SECONDS = (2 * HOUR_MS) / SECOND_MS;
/** For what has broken the rule all through the usual lookback. */
const LONG_LOOKBACK_SECONDS = (3 * DAY_MS) / SECOND_MS;
const MAX_ALERT_AGE_SECONDS = DAY_MS / SECOND_MS;
const MAX_CONDITIONS = 4;

/** One alert that is being explained. Times are Unix seconds. */
export interface AlertAnalysisContext {
  alert: ClusterAlert;
  name: string;
  prometheus: PrometheusReader;
  now: number;
  startsAt: number;
  /** The labels that its rule sets, which say nothing about its series. */
  ruleLabels: string[];
}

export interface ConditionMeasurement {
  /** Narrowed to the alert's own series. */
  measured: PromqlExpr;
  thresholdExpr: PromqlExpr | undefined;
  series: RangeSeries;
  operator: string | undefined;
  /** These two are at the history's focus. */
  value: number;
  threshold: number | undefined;
  /** Undefined when no value that was read breaks the rule. */
  history: ConditionHistory | undefined;
}

export const getSampleTime = ({ start, step }: RangeSeries, index: number): number => start + index * step;

export const getTimeRange = ({ start, step, values }: RangeSeries): TimeRange => ({
  start,
  step,
  end: start + step * (values.length - 1),
});

export function chooseAlertTimeRange({ now, startsAt }: AlertAnalysisContext, lookback = LOOKBACK_SECONDS): TimeRange {
  const span = Math.min(now - startsAt, MAX_ALERT_AGE_SECONDS) + lookback;
  const step = Math.max(MIN_STEP_SECONDS, Math.round(span / POINTS / MIN_STEP_SECONDS) * MIN_STEP_SECONDS);
  return { start: now - step * Math.ceil(span / step), end: now, step };
}

/** The series that the alert is about, the closest match first. An alert has more labels than its series. */
export function selectAlertSeries<One extends { labels: Labels }>(
  all: One[] | undefined,
  { alert, ruleLabels }: AlertAnalysisContext,
): One[] {
  const given = new Map(Object.entries(alert.labels).filter(([name]) => !ruleLabels.includes(name)));
  const countShared = ({ labels }: One): number => Object.keys(labels).filter((name) => given.has(name)).length;
  return (all ?? [])
    .filter(({ labels }) => Object.entries(labels).every(([name, value]) => (given.get(name) ?? value) === value))
    .sort((one, other) => countShared(other) - countShared(one));
}

function toRule({ measured, comparison }: AlertCondition): PromqlExpr {
  if (!comparison) return measured;
  const { operator, threshold, matching } = comparison;
  return { type: 'binary', left: measured, operator, right: threshold, matching };
}

/** The condition that holds for the alert now, or else that held when it began, or else the first that has its series. */
export async function findFiringCondition(
  conditions: AlertCondition[],
  context: AlertAnalysisContext,
): Promise<{ condition: AlertCondition; labels: Labels } | undefined> {
  const { prometheus, name, now, startsAt } = context;
  const attempts = [
    { toQuery: toRule, at: now },
    { toQuery: toRule, at: startsAt },
    { toQuery: ({ measured }: AlertCondition) => measured, at: now },
  ];
  for (const { toQuery, at } of attempts) {
    const found = await Promise.all(
      conditions.slice(0, MAX_CONDITIONS).map(async (condition) => {
        const own: InstantSample[] = selectAlertSeries(
          await prometheus.instant(name, printPromql(toQuery(condition)), at),
          context,
        );
        // An alert may stand for many series, as Grafana's classic conditions do. The furthest out is taken.
        const sign = condition.comparison?.operator.startsWith('<') ? 1 : -1;
        const [worst] = own.sort((one, other) => sign * (one.value - other.value));
        return worst ? [{ condition, labels: worst.labels }] : [];
      }),
    );
    const [first] = found.flat();
    if (first) return first;
  }
  return undefined;
}

const agreesWith =
  (own: Labels) =>
  ({ labels }: RangeSeries): boolean =>
    Object.entries(labels).every(([name, value]) => name === '__name__' || (own[name] ?? value) === value);

export async function queryAlertSeries(
  { prometheus }: AlertAnalysisContext,
  name: string,
  expr: PromqlExpr,
  labels: Labels,
  range: TimeRange,
): Promise<RangeSeries | undefined> {
  return (await prometheus.range(name, printPromql(expr), range))?.find(agreesWith(labels));
}

export async function measureCondition(
  condition: AlertCondition,
  labels: Labels,
  context: AlertAnalysisContext,
): Promise<ConditionMeasurement | undefined> {
  const { name } = context;
  const narrowed = addLabelMatchers(toRule(condition), toMatchers(labels));
  const { operator } = condition.comparison ?? {};
  const [measured, thresholdExpr] =
    operator && narrowed.type === 'binary' ? [narrowed.left, narrowed.right] : [narrowed];
  const constant = thresholdExpr && evaluateConstant(thresholdExpr);

  async function readOver(range: TimeRange): Promise<ConditionMeasurement | undefined> {
    const [series, limits] = await Promise.all([
      queryAlertSeries(context, name, measured, labels, range),
      thresholdExpr && constant === undefined
        ? queryAlertSeries(context, `${name}/threshold`, thresholdExpr, labels, range)
        : undefined,
    ]);
    if (!series) return undefined;
    const thresholdAt = (index: number): number | undefined => constant ?? limits?.values[index] ?? undefined;
    const history = analyzeConditionHistory(series.values, (value, index) => {
      const threshold = thresholdAt(index);
      return !operator || (threshold !== undefined && satisfiesComparison(value, operator, threshold));
    });
    const index = history?.focus ?? series.values.findLastIndex((value) => value !== null);
    const value = series.values[index];
    if (typeof value !== 'number') return undefined;
    return { measured, thresholdExpr, series, operator, value, threshold: thresholdAt(index), history };
  }

  const recent = await readOver(chooseAlertTimeRange(context));
  if (recent?.history?.breach !== 0 || isFunctionCall(measured, /^predict_linear$/)) return recent;
  const longer = await readOver(chooseAlertTimeRange(context, LONG_LOOKBACK_SECONDS));
  return longer?.history && longer.history.shape !== 'unknown' ? longer : recent;
}
