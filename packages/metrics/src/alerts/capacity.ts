// For what can run out: how much of how much is used, and when the rest will be gone.
import type { Labels } from '@dod/cluster';
import type { UnverifiedQuote } from '@dod/observations';
import { DAY_MS, HOUR_MS, SECOND_MS } from '@dod/runtime';
import type { MetricUnit } from '../chart.ts';
import { addLabelMatchers, toMatchers } from '../promql/add-label-matchers.ts';
import {
  buildAggregateExpr,
  isFunctionCall,
  listSelectors,
  listSubexpressions,
  type PromqlExpr,
} from '../promql/syntax-tree.ts';
import { analyzeConditionHistory, findSteadySlope } from './condition-history.ts';
import { findCoreExpression, readsPastValues } from './expression-structure.ts';
import { inferUnit } from './infer-unit.ts';
import {
  type AlertAnalysisContext,
  type ConditionMeasurement,
  chooseAlertTimeRange,
  getSampleTime,
  queryAlertSeries,
} from './measure-condition.ts';

const LIMIT_NAME = /max|limit|size|capacity|quota|allocatable|total_?bytes$|_files$|_inodes$/i;
const FREE_NAME = /avail|free|remaining|_left|balance/i;
const MAX_FORECAST_SECONDS = (30 * DAY_MS) / SECOND_MS;
const TREND_SECONDS = HOUR_MS / SECOND_MS;

export interface CapacityUsage {
  unit: MetricUnit;
  /** Whether `amount` is what is left, rather than what is used. */
  isFree: boolean;
  amount: number;
  limit: number | undefined;
  /** Undefined unless it is still being used up. */
  forecast?: { perHour: number; secondsLeft: number };
  /** When the amount left its usual range, in Unix seconds. */
  onset?: number;
  quotes: UnverifiedQuote[];
}

interface Gauges {
  amount: PromqlExpr;
  limit?: PromqlExpr | undefined;
}

const isGauge = (expr: PromqlExpr): boolean =>
  listSelectors(expr).length > 0 &&
  !readsPastValues(expr) &&
  !listSubexpressions(expr).some((part) => isFunctionCall(part, /^(i?rate|increase|i?delta|deriv|changes|time)$/));
const isNamed = (expr: PromqlExpr, pattern: RegExp): boolean => pattern.test(listSelectors(expr)[0]?.name ?? '');
const isLimit = (expr: PromqlExpr): boolean => isGauge(expr) && isNamed(expr, LIMIT_NAME) && !isNamed(expr, FREE_NAME);

/** A threshold may be the limit less a reserve, or times a margin, inside an aggregation or outside it. */
function stripMargins(threshold: PromqlExpr): PromqlExpr {
  const core = findCoreExpression(threshold);
  if (core.type === 'aggregate') return { ...core, of: stripMargins(core.of) };
  return core.type === 'binary' && core.operator === '-' ? stripMargins(core.left) : core;
}

/** `limits` names the limit of each metric that a rule may hold against a bare number. */
function findGauges(
  measured: PromqlExpr,
  threshold: PromqlExpr | undefined,
  labels: Labels,
  limits: Map<string, string>,
): Gauges | undefined {
  let core = findCoreExpression(measured);
  while (
    core.type === 'aggregate' &&
    /^(max|min)$/.test(core.operator) &&
    findCoreExpression(core.of).type === 'binary'
  )
    core = findCoreExpression(core.of);
  if (isFunctionCall(core, /^predict_linear$/) && core.args[0] && 'suffix' in core.args[0]) {
    const [input] = core.args;
    return findGauges(input.type === 'subquery' ? input.of : { ...input, suffix: '' }, threshold, labels, limits);
  }
  if (!isGauge(core)) return undefined;
  if (core.type === 'binary' && core.operator === '/' && isLimit(core.right))
    return { amount: findCoreExpression(core.left), limit: findCoreExpression(core.right) };
  if (core.type === 'binary' && core.operator === '-' && isLimit(core.left) && !isNamed(core.right, FREE_NAME))
    return { amount: core.right, limit: core.left };
  if (threshold && isLimit(threshold)) return { amount: core, limit: stripMargins(threshold) };
  const [selector, ...others] = listSelectors(core);
  const name = others.length === 0 && selector && limits.get(selector.name);
  if (!name) return isNamed(core, FREE_NAME) && others.length === 0 ? { amount: core } : undefined;
  const own = toMatchers(labels).filter(({ label }) =>
    ['instance', 'job', 'mountpoint', 'pool', 'namespace', 'persistentvolumeclaim'].includes(label),
  );
  return {
    amount: core,
    limit: buildAggregateExpr('max', [], addLabelMatchers({ type: 'selector', name, matchers: [], suffix: '' }, own)),
  };
}

export async function readCapacityUsage(
  context: AlertAnalysisContext,
  { series: { labels }, thresholdExpr }: ConditionMeasurement,
  measured: PromqlExpr,
  limits: Map<string, string>,
): Promise<CapacityUsage | undefined> {
  const gauges = findGauges(measured, thresholdExpr, labels, limits);
  if (!gauges) return undefined;
  const range = chooseAlertTimeRange({ ...context, startsAt: context.now });
  const [amounts, ceilings] = await Promise.all([
    queryAlertSeries(context, `${context.name}/amount`, gauges.amount, labels, range),
    gauges.limit && queryAlertSeries(context, `${context.name}/limit`, gauges.limit, labels, range),
  ]);
  const amount = amounts?.values.at(-1);
  const limit = ceilings?.values.at(-1) || undefined;
  const isFree = isNamed(gauges.amount, FREE_NAME);
  if (!amounts || typeof amount !== 'number' || (!isFree && !limit)) return undefined;

  const last = amounts.values.length - 1;
  const { shape, onset = 0 } = analyzeConditionHistory(amounts.values, (_, index) => index === last) ?? {};
  const from = Math.max(shape === 'step' ? onset : 0, last - Math.round(TREND_SECONDS / range.step));
  const slope = findSteadySlope(amounts.values.slice(from)) ?? 0;
  const perSecond = (isFree ? -slope : slope) / range.step;
  const secondsLeft = (isFree ? amount : Number(limit) - amount) / perSecond;
  const isRunningOut = perSecond > 0 && secondsLeft > 0 && secondsLeft < MAX_FORECAST_SECONDS;
  return {
    unit: inferUnit(gauges.amount),
    isFree,
    amount,
    limit,
    ...(isRunningOut && { forecast: { perHour: (perSecond * HOUR_MS) / SECOND_MS, secondsLeft } }),
    ...(shape === 'step' && { onset: getSampleTime(amounts, onset) }),
    quotes: [amounts.query, amounts.quote, ...(ceilings ? [ceilings.query, ceilings.quote] : [])],
  };
}
