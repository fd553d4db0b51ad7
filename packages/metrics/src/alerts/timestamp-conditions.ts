// Rules that compare a time with the clock: a certificate's expiry, or a backup's last success.
import type { UnverifiedQuote } from '@dod/observations';
import { printPromql } from '../promql/print.ts';
import { isFunctionCall, listSelectors, listSubexpressions, type PromqlExpr } from '../promql/syntax-tree.ts';
import { type AlertAnalysisContext, type ConditionMeasurement, selectAlertSeries } from './measure-condition.ts';

/** Smaller numbers are not Unix times of this century. */
const MIN_TIMESTAMP = 9e8;

export interface TimestampCondition {
  metric: string;
  /** Unix seconds. */
  at: number;
  isExpiry: boolean;
  quotes: UnverifiedQuote[];
}

const isClock = (expr: PromqlExpr): boolean => isFunctionCall(expr, /^time$/);

function findTimestampExpr(measured: PromqlExpr, threshold: PromqlExpr | undefined): PromqlExpr | undefined {
  if (threshold && listSubexpressions(threshold).some(isClock)) return measured;
  const difference = listSubexpressions(measured).find(
    (part) => part.type === 'binary' && part.operator === '-' && [part.left, part.right].some(isClock),
  );
  if (difference?.type !== 'binary') return undefined;
  return isClock(difference.left) ? difference.right : difference.left;
}

export async function analyzeTimestampCondition(
  context: AlertAnalysisContext,
  { thresholdExpr }: ConditionMeasurement,
  measured: PromqlExpr,
): Promise<TimestampCondition | undefined> {
  const expr = findTimestampExpr(measured, thresholdExpr);
  if (!expr) return undefined;
  const metric = listSelectors(expr)[0]?.name ?? '';
  const isExpiry = /expir|not_after|valid_until/.test(metric);
  const samples = selectAlertSeries(
    await context.prometheus.instant(`${context.name}/time`, printPromql(expr)),
    context,
  );
  const [earliest] = samples.filter(({ value }) => value > MIN_TIMESTAMP).sort((one, other) => one.value - other.value);
  return earliest && { metric, at: earliest.value, isExpiry, quotes: [earliest.query, earliest.quote] };
}
