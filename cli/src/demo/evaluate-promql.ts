// As much of PromQL as the demo's diagnoses need. Anything else is an error, and never a made-up answer.
import type { Labels } from '@dod/cluster';
import {
  listSelectors,
  type PromqlAggregation,
  type PromqlBinaryExpr,
  type PromqlExpr,
  type PromqlSelector,
} from '@dod/metrics/promql';
import { groupBy } from '@dod/runtime';

export interface SimulatedCounter {
  name: string;
  labels: Labels;
  /** How fast it grows at a time in Unix seconds. `rate()` gives this for any window. For a gauge, it is the value. */
  rateAt(this: void, time: number): number;
}

export interface PromqlSample {
  labels: Labels;
  value: number;
}

const SCRAPES_A_MINUTE = 4;
const AGGREGATIONS: Record<string, (values: number[]) => number> = {
  sum: (values) => values.reduce((total, value) => total + value, 0),
  max: (values) => Math.max(...values),
  count: (values) => values.length,
};
/** A comparison that does not hold gives no value. */
const OPERATIONS: Record<string, (left: number, right: number) => number | undefined> = {
  '/': (left, right) => left / right,
  '>': (left, right) => (left > right ? left : undefined),
};

export const toSeriesKey = ({ labels }: { labels: Labels }): string =>
  JSON.stringify(labels, Object.keys(labels).sort());

function unsupported(what: string): never {
  throw new Error(`the demo's Prometheus cannot evaluate ${what}`);
}

const isSelected = ({ name, labels }: SimulatedCounter, selector: PromqlSelector): boolean =>
  name === selector.name &&
  selector.matchers.every(({ label, operator, value }) => {
    const own = labels[label] ?? '';
    const matches = operator.endsWith('~') ? new RegExp(`^(?:${value})$`).test(own) : own === value;
    return matches !== operator.startsWith('!');
  });

export function evaluatePromql(expr: PromqlExpr, counters: SimulatedCounter[], time: number): PromqlSample[] {
  const evaluate = (part: PromqlExpr): PromqlSample[] => evaluatePromql(part, counters, time);

  function call(name: string, argument: PromqlExpr | undefined): PromqlSample[] {
    if (argument?.type !== 'selector') return unsupported(`${name}() of anything but a selector`);
    const selected = counters.filter((counter) => isSelected(counter, argument));
    if (name === 'rate') return selected.map((one) => ({ labels: one.labels, value: one.rateAt(time) }));
    const minutes = /^\[(\d+)m]$/.exec(argument.suffix)?.[1];
    if (name !== 'count_over_time' || !minutes) return unsupported(`${name}()`);
    return selected.map(({ labels }) => ({ labels, value: SCRAPES_A_MINUTE * Number(minutes) }));
  }

  function aggregate({ operator, isWithout, labels: listed, of }: PromqlAggregation): PromqlSample[] {
    const reduce = AGGREGATIONS[operator] ?? unsupported(operator);
    const samples = evaluate(of).map(({ labels, value }) => ({
      labels: Object.fromEntries(Object.entries(labels).filter(([label]) => listed.includes(label) !== isWithout)),
      value,
    }));
    return [...groupBy(samples, toSeriesKey).values()].map((same) => ({
      labels: same[0]?.labels ?? {},
      value: reduce(same.map(({ value }) => value)),
    }));
  }

  function combine({ operator, left, right, matching }: PromqlBinaryExpr): PromqlSample[] {
    if (operator === 'or' && !matching) {
      const all = [...evaluate(right), ...evaluate(left)];
      return [...new Map(all.map((one) => [toSeriesKey(one), one])).values()];
    }
    const operate = (!matching && OPERATIONS[operator]) || unsupported(operator);
    const others = right.type === 'number' ? [] : evaluate(right);
    return evaluate(left).flatMap((one) => {
      const other = right.type === 'number' ? right : others.find((any) => toSeriesKey(any) === toSeriesKey(one));
      const value = other && operate(one.value, other.value);
      return value === undefined ? [] : { labels: one.labels, value };
    });
  }

  // Diagnosis also asks for metrics that the demo lacks, such as those of volumes.
  if (listSelectors(expr).every(({ name }) => !counters.some((counter) => counter.name === name))) return [];
  if (expr.type === 'selector')
    return counters
      .filter((one) => isSelected(one, expr))
      .map(({ labels, rateAt }) => ({ labels, value: rateAt(time) }));
  if (expr.type === 'call') return call(expr.name, expr.args[0]);
  if (expr.type === 'aggregate') return aggregate(expr);
  return expr.type === 'binary' ? combine(expr) : unsupported(`a bare ${expr.type}`);
}
