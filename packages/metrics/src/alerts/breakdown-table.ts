// Reads the series under an aggregation, as they were before a change and as they are now.
import type { UnverifiedQuote } from '@dod/observations';
import { groupBy, median } from '@dod/runtime';
import type { PrometheusReader } from '../prometheus/reader.ts';
import type { TimeRange } from '../prometheus/types.ts';
import { printPromql } from '../promql/print.ts';
import { buildAggregateExpr, type PromqlExpr } from '../promql/syntax-tree.ts';
import { listNonNullValues } from './condition-history.ts';
import type { ExpressionTerm } from './expression-structure.ts';
import { type BreakdownRow, sumBeforeAndAfter } from './label-attribution.ts';

const MAX_ROWS = 1500;
const MAX_LABELS = 8;
const MAX_VALUES = 150;

export interface BeforeAndAfterQueryContext {
  prometheus: PrometheusReader;
  name: string;
  /** Undefined when nothing earlier differs, so that values can only be compared with each other. */
  before: TimeRange | undefined;
  /** Unix seconds. */
  after: number;
}

export interface BreakdownTable {
  rows: BreakdownRow[];
  /** There were too many series, so each row is the total for one value of one label. */
  isByLabel: boolean;
}

interface ReadRow extends BreakdownRow {
  /** As its amounts, but undefined where it had no value. */
  usual: number | undefined;
  current: number | undefined;
  quotes: UnverifiedQuote[];
}

const toKey = ({ labels }: Pick<BreakdownRow, 'labels'>): string =>
  JSON.stringify(Object.entries(labels).sort(([one], [other]) => (one < other ? -1 : 1)));

export async function queryBreakdownRows(
  { prometheus, name, before, after }: BeforeAndAfterQueryContext,
  query: string,
): Promise<ReadRow[] | undefined> {
  const [earlier, later] = await Promise.all([
    before ? prometheus.range(name, query, before) : [],
    prometheus.instant(name, query, after),
  ]);
  if (!earlier || !later) return undefined;
  const parts = [
    ...later.map((one) => ({
      ...one,
      amount: { before: 0, after: one.values[0] ?? 0 },
      current: one.values[0],
      usual: undefined,
    })),
    ...earlier.map((one) => ({
      ...one,
      amount: { before: median(one.values.map((value) => value ?? 0)), after: 0 },
      current: undefined,
      usual: listNonNullValues(one.values).length > 0 ? median(listNonNullValues(one.values)) : undefined,
    })),
  ];
  return [...groupBy(parts, toKey).values()].map((same) => ({
    labels: same[0]?.labels ?? {},
    amount: sumBeforeAndAfter(same.map(({ amount }) => amount)),
    usual: same.at(-1)?.usual,
    current: same[0]?.current,
    quotes: same.flatMap(({ query: asked, quote }) => [asked, quote]),
  }));
}

/** Has Prometheus add up the series by each label in turn. */
async function buildQueryByLabel(
  { prometheus, name, after }: BeforeAndAfterQueryContext,
  series: PromqlExpr,
  operator: string,
): Promise<string> {
  const examples = (await prometheus.instant(name, `topk(50, ${printPromql(series)})`, after)) ?? [];
  const labels = [...new Set(examples.flatMap((one) => Object.keys(one.labels)))].filter(
    (label) => label !== '__name__',
  );
  const totals = labels
    .slice(0, MAX_LABELS)
    .map((label) => `topk(${MAX_VALUES}, ${printPromql(buildAggregateExpr(operator, [label], series))})`);
  return totals.join(' or ');
}

export async function queryBreakdownTable(
  comparison: BeforeAndAfterQueryContext,
  terms: ExpressionTerm[],
): Promise<BreakdownTable | undefined> {
  const { prometheus, name, after } = comparison;
  const counts = await Promise.all(
    terms.map(({ series }) => prometheus.instant(name, `count(${printPromql(series)})`, after)),
  );
  if (counts.includes(undefined)) return undefined;
  const isByLabel = counts.some((count) => (count?.[0]?.value ?? 0) > MAX_ROWS);
  const tables = await Promise.all(
    terms.map(async ({ sign, operator, series }) => {
      const counted =
        operator === 'count' ? ({ ...buildAggregateExpr('count', [], series), isWithout: true } as const) : series;
      const query = isByLabel ? await buildQueryByLabel(comparison, series, operator) : printPromql(counted);
      const rows = query ? await queryBreakdownRows(comparison, query) : [];
      return rows?.map(({ labels, amount }) => ({
        labels: Object.fromEntries(Object.entries(labels).filter(([label]) => label !== '__name__')),
        amount: { before: sign * amount.before, after: sign * amount.after },
      }));
    }),
  );
  return tables.includes(undefined) ? undefined : { rows: tables.flatMap((rows) => rows ?? []), isByLabel };
}
