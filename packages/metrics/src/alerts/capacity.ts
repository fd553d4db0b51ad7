// For what can run out: how much of how much is used, and when the rest will be gone.
import type { Labels } from '@dod/cluster';
import type { UnverifiedQuote } from '@dod/observations';
import { DAY_MS, HOUR_MS, SECOND_MS } from '@dod/runtime';
import type { Unit } from '../chart.ts';
import { addLabelMatchers, toMatchers } from '../promql/narrow.ts';
import { aggregateBy, type Expr, isCall, listSelectors, listSubexpressions } from '../promql/syntax.ts';
import { findSteadySlope, readHistory } from './history.ts';
import { type AlertContext, chooseRange, getSampleTime, type Measurement, readOwnSeries } from './measure.ts';
import { findCoreExpression, readsPastValues } from './structure.ts';
import { inferUnit } from './units.ts';

const LIMIT_NAME = /max|limit|size|capacity|quota|allocatable|total_?bytes$|_files$|_inodes$/i;
const FREE_NAME = /avail|free|remaining|_left|balance/i;
const MAX_FORECAST_SECONDS = (30 * DAY_MS) / SECOND_MS;
const TREND_SECONDS = HOUR_MS / SECOND_MS;

export interface Capacity {
  unit: Unit;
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
  amount: Expr;
  limit?: Expr | undefined;
}

const isGauge = (expr: Expr): boolean =>
  listSelectors(expr).length > 0 &&
  !readsPastValues(expr) &&
  !listSubexpressions(expr).some((part) => isCall(part, /^(i?rate|increase|i?delta|deriv|changes|time)$/));
const isNamed = (expr: Expr, pattern: RegExp): boolean => pattern.test(listSelectors(expr)[0]?.name ?? '');
const isLimit = (expr: Expr): boolean => isGauge(expr) && isNamed(expr, LIMIT_NAME) && !isNamed(expr, FREE_NAME);

/** A threshold may be the limit less a reserve, or times a margin, inside an aggregation or outside it. */
function stripMargins(threshold: Expr): Expr {
  const core = findCoreExpression(threshold);
  if (core.type === 'aggregate') return { ...core, of: stripMargins(core.of) };
  return core.type === 'binary' && core.operator === '-' ? stripMargins(core.left) : core;
}

/** `limits` names the limit of each metric that a rule may hold against a bare number. */
function findGauges(
  measured: Expr,
  threshold: Expr | undefined,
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
  if (isCall(core, /^predict_linear$/) && core.args[0] && 'suffix' in core.args[0]) {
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
    limit: aggregateBy('max', [], addLabelMatchers({ type: 'selector', name, matchers: [], suffix: '' }, own)),
  };
}

export async function readCapacity(
  context: AlertContext,
  { series: { labels }, thresholdExpr }: Measurement,
  measured: Expr,
  limits: Map<string, string>,
): Promise<Capacity | undefined> {
  const gauges = findGauges(measured, thresholdExpr, labels, limits);
  if (!gauges) return undefined;
  const range = chooseRange({ ...context, startsAt: context.now });
  const [amounts, ceilings] = await Promise.all([
    readOwnSeries(context, `${context.name}/amount`, gauges.amount, labels, range),
    gauges.limit && readOwnSeries(context, `${context.name}/limit`, gauges.limit, labels, range),
  ]);
  const amount = amounts?.values.at(-1);
  const limit = ceilings?.values.at(-1) || undefined;
  const isFree = isNamed(gauges.amount, FREE_NAME);
  if (!amounts || typeof amount !== 'number' || (!isFree && !limit)) return undefined;

  const last = amounts.values.length - 1;
  const { shape, onset = 0 } = readHistory(amounts.values, (_, index) => index === last) ?? {};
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
