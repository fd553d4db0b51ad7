// Rules that compare a time with the clock: a certificate's expiry, or a backup's last success.
import type { UnverifiedQuote } from '@dod/observations';
import { printPromql } from '../promql/print.ts';
import { type Expr, isCall, listSelectors, listSubexpressions } from '../promql/syntax.ts';
import { type AlertContext, type Measurement, selectAlertSeries } from './measure.ts';

/** Smaller numbers are not Unix times of this century. */
const MIN_TIMESTAMP = 9e8;

export interface TimestampCondition {
  metric: string;
  /** Unix seconds. */
  at: number;
  isExpiry: boolean;
  quotes: UnverifiedQuote[];
}

const isClock = (expr: Expr): boolean => isCall(expr, /^time$/);

function findTimestampExpr(measured: Expr, threshold: Expr | undefined): Expr | undefined {
  if (threshold && listSubexpressions(threshold).some(isClock)) return measured;
  const difference = listSubexpressions(measured).find(
    (part) => part.type === 'binary' && part.operator === '-' && [part.left, part.right].some(isClock),
  );
  if (difference?.type !== 'binary') return undefined;
  return isClock(difference.left) ? difference.right : difference.left;
}

export async function analyzeTimestampCondition(
  context: AlertContext,
  { thresholdExpr }: Measurement,
  measured: Expr,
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
