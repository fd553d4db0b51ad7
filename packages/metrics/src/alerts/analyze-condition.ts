// Reads all that can be said about one measurement that breaks its rule.
import type { Labels } from '@dod/cluster';
import type { MetricCheck } from '@dod/config';
import type { UnverifiedQuote } from '@dod/observations';
import { DAY_MS, SECOND_MS } from '@dod/runtime';
import type { LabelBreakdown, MetricUnit } from '../chart.ts';
import { selectChecks } from '../checks/index.ts';
import { type MetricCheckResult, runCheckQueries } from '../checks/run-checks.ts';
import type { InstantSample } from '../prometheus/reader.ts';
import { printPromql } from '../promql/print.ts';
import { isFunctionCall, listSelectors, type PromqlExpr } from '../promql/syntax-tree.ts';
import type { ChangedAndUnlessClause } from './and-unless-clauses.ts';
import { analyzeMetricChange, type MetricChangeAnalysis, queryValuesByLabel } from './breakdown.ts';
import type { BeforeAndAfterQueryContext } from './breakdown-table.ts';
import { type CapacityUsage, readCapacityUsage } from './capacity.ts';
import type { ConditionHistory } from './condition-history.ts';
import { findCoreExpression } from './expression-structure.ts';
import { inferUnit, inferUnitWithThreshold } from './infer-unit.ts';
import {
  type AlertAnalysisContext,
  type ConditionMeasurement,
  getSampleTime,
  selectAlertSeries,
} from './measure-condition.ts';
import { analyzeTimestampCondition, type TimestampCondition } from './timestamp-conditions.ts';

const BASELINE_POINTS = 5;
const BASELINE_STEPS = 10;

export interface ConditionAnalysis extends ConditionMeasurement {
  history: ConditionHistory;
  unit: MetricUnit;
  /** The labels of its series, of its rule's selectors, and of the one value that accounts for its change. */
  labels: Labels;
  checks: MetricCheck[];
  answers: MetricCheckResult[];
  timestamp?: TimestampCondition | undefined;
  capacity?: CapacityUsage | undefined;
  change?: MetricChangeAnalysis | undefined;
  breakdown?: { breakdown: LabelBreakdown; quotes: UnverifiedQuote[] } | undefined;
  guard?: ChangedAndUnlessClause | undefined;
  yesterday?: InstantSample | undefined;
}

function toComparison(
  { prometheus, name }: AlertAnalysisContext,
  { series }: ConditionMeasurement,
  { shape, onset, focus }: ConditionHistory,
): BeforeAndAfterQueryContext {
  const first = series.values.findIndex((value) => value !== null);
  const last = shape === 'drift' ? Math.min(focus, first + BASELINE_POINTS - 1) : onset - 1;
  const steps = Math.max(1, Math.min(BASELINE_STEPS, Math.floor((last - first) / (BASELINE_POINTS - 1))));
  const before = {
    start: getSampleTime(series, Math.max(first, last - steps * (BASELINE_POINTS - 1))),
    end: getSampleTime(series, last),
    step: steps * series.step,
  };
  return {
    prometheus,
    name: `${name}/parts`,
    after: getSampleTime(series, focus),
    before: shape !== 'unknown' ? before : undefined,
  };
}

function listPinnedLabels(expr: PromqlExpr): Labels {
  const [selector] = listSelectors(expr);
  return Object.fromEntries(
    (selector?.matchers ?? []).filter(({ operator }) => operator === '=').map(({ label, value }) => [label, value]),
  );
}

/** `expanded` is the measurement with its recording rules written out. */
export async function analyzeCondition(
  context: AlertAnalysisContext,
  measurement: ConditionMeasurement & { history: ConditionHistory },
  expanded: PromqlExpr,
  ownChecks: MetricCheck[],
  onError: (error: unknown) => void,
): Promise<ConditionAnalysis> {
  const { prometheus, name } = context;
  const { series, history, measured, threshold } = measurement;
  const unit = inferUnitWithThreshold(expanded, threshold);
  const checks = selectChecks(
    [...new Set([measured, expanded].flatMap(listSelectors).map((one) => one.name))],
    ownChecks,
  );
  const limits = new Map(checks.toReversed().flatMap((check) => Object.entries(check.limits ?? {})));
  const comparison = toComparison(context, measurement, history);
  const isOpaque = expanded.type === 'verbatim' || isFunctionCall(findCoreExpression(expanded), /^predict_linear$/);

  const [timestamp, capacity, change, yesterday] = await Promise.all([
    analyzeTimestampCondition(context, measurement, expanded),
    readCapacityUsage(context, measurement, expanded, limits),
    isOpaque ? undefined : analyzeMetricChange(comparison, expanded),
    prometheus.instant(`${name}/yesterday`, printPromql(measured), comparison.after - DAY_MS / SECOND_MS),
  ]);
  const [best] = change?.attributions ?? [];
  const culprits = (change?.attributions ?? []).flatMap(({ label, culprits: [only, ...others] }) =>
    only && others.length === 0 ? [[label, only.value] as const] : [],
  );
  const labels = { ...Object.fromEntries(culprits), ...listPinnedLabels(expanded), ...series.labels };
  const [breakdown, answers] = await Promise.all([
    best && queryValuesByLabel(comparison, change?.of ?? expanded, best, change?.of ? inferUnit(change.of) : unit),
    runCheckQueries(prometheus, name, checks, labels, onError),
  ]);
  return {
    ...measurement,
    unit,
    labels,
    checks,
    answers,
    timestamp,
    capacity,
    change,
    breakdown,
    yesterday: selectAlertSeries(yesterday, context)[0],
  };
}
