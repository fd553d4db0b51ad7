// Drops a measurement's aggregation, to find which side of a ratio moved and which label values account for that.
import type { Labels } from '@dod/cluster';
import type { UnverifiedQuote } from '@dod/observations';
import type { LabelBreakdown, MetricUnit } from '../chart.ts';
import { parseSampleValue } from '../prometheus/types.ts';
import { addLabelMatchers, escapeRegex } from '../promql/add-label-matchers.ts';
import { printPromql } from '../promql/print.ts';
import {
  buildAggregateExpr,
  listSelectors,
  listSubexpressions,
  mapChildren,
  type PromqlExpr,
} from '../promql/syntax-tree.ts';
import {
  type BeforeAndAfterQueryContext,
  type BreakdownTable,
  queryBreakdownRows,
  queryBreakdownTable,
} from './breakdown-table.ts';
import {
  analyzeExpressionStructure,
  type ExpressionStructure,
  type ExpressionTerm,
  listExpressionTerms,
} from './expression-structure.ts';
import { inferUnit } from './infer-unit.ts';
import {
  attributeChangeToLabel,
  type BeforeAndAfterValues,
  type BreakdownRow,
  type LabelAttribution,
  rankAttributions,
  sumBeforeAndAfter,
} from './label-attribution.ts';

export interface RatioSide extends BeforeAndAfterValues {
  unit: MetricUnit;
}

export interface MetricChangeAnalysis {
  /** One for each label that varies, the most telling first. */
  attributions: LabelAttribution[];
  /** The one value that most of the change has, of labels such as a status code or a reason. */
  outcome: Labels;
  sides?: { numerator: RatioSide; denominator: RatioSide };
  /** What the first attribution's values are figures of, where that is not the measurement itself. */
  of?: PromqlExpr;
}

const MAX_SHOWN_VALUES = 10;
const MAX_DEPTH = 3;
const MIN_OUTCOME_SHARE = 0.7;
/** Labels that say how a request ended. Errors having `code=500` does not say where they come from. */
const OUTCOME = /status|code$|outcome|result|error|exception|reason|flags|classification/i;
/** Labels that say only how a series was scraped. */
export const SCRAPE_LABEL_PATTERN =
  /^(__name__|job|endpoint|namespace|container|service|prometheus.*|metrics_path|cluster|env|environment|le)$/;

const listLabels = (rows: BreakdownRow[]): string[] => [...new Set(rows.flatMap(({ labels }) => Object.keys(labels)))];

function attributeEach({ rows, isByLabel }: BreakdownTable, labels: string[]): LabelAttribution[] {
  return labels.map((label) =>
    attributeChangeToLabel(isByLabel ? rows.filter((row) => label in row.labels) : rows, label),
  );
}

const rankVarying = (all: LabelAttribution[]): LabelAttribution[] =>
  rankAttributions(all.filter(({ values }) => values.length > 1));

const listPinned = (terms: ExpressionTerm[]): string[] =>
  terms
    .flatMap(({ series }) => listSelectors(series))
    .flatMap(({ matchers }) => matchers.filter(({ operator }) => operator === '=').map(({ label }) => label));

function findOutcome(table: BreakdownTable, labels: string[]): Labels {
  const dominant = attributeEach(table, labels).flatMap(({ label, values: [first] }) =>
    first?.value && first.share >= MIN_OUTCOME_SHARE ? [[label, first.value] as const] : [],
  );
  return Object.fromEntries(dominant.slice(0, 3));
}

async function analyzeTotal(
  comparison: BeforeAndAfterQueryContext,
  terms: ExpressionTerm[],
  depth: number,
): Promise<MetricChangeAnalysis | undefined> {
  const table = await queryBreakdownTable(comparison, terms);
  const [first] = terms;
  if (!table || !first) return undefined;
  // An aggregation of one series, as around a recorded ratio, hides nothing itself.
  const isWrapper =
    terms.length === 1 &&
    table.rows.length === 1 &&
    listSubexpressions(first.series).some(({ type }) => type === 'aggregate');
  if (isWrapper && depth < MAX_DEPTH && first.operator !== 'count')
    return analyzeMetricChange(comparison, first.series, depth + 1);

  const isSum = ['sum', 'count'].includes(first.operator);
  const rows = isSum
    ? table.rows
    : table.rows.map((row) => ({ ...row, base: { before: Number(Boolean(comparison.before)), after: 1 } }));
  const all = attributeEach({ ...table, rows }, listLabels(rows));
  const attributions = rankVarying(all);
  // A series that exists only for what is wrong has no others to be compared with.
  const pinned = listPinned(terms);
  const isNew = sumBeforeAndAfter(rows.map(({ amount }) => amount)).before === 0;
  const constant = all.filter(
    ({ label, values }) =>
      values.length === 1 &&
      !pinned.includes(label) &&
      !SCRAPE_LABEL_PATTERN.test(label) &&
      (isNew || OUTCOME.test(label)),
  );
  return {
    attributions,
    outcome: findOutcome(
      table,
      constant.map(({ label }) => label),
    ),
  };
}

/** Labels that the two sides of a ratio select differently. */
function listFilteredLabels(sides: ExpressionTerm[][]): string[] {
  const selectors = sides.flat().flatMap(({ series }) => listSelectors(series));
  const matchers = selectors.flatMap((one) => one.matchers);
  const isShared = (one: (typeof matchers)[number]): boolean =>
    selectors.every((other) => other.matchers.some((theirs) => JSON.stringify(theirs) === JSON.stringify(one)));
  return matchers.filter((one) => !isShared(one)).map(({ label }) => label);
}

function totalOf({ rows, isByLabel }: BreakdownTable): BeforeAndAfterValues {
  const [label = ''] = listLabels(rows);
  return sumBeforeAndAfter(rows.filter(({ labels }) => !isByLabel || label in labels).map(({ amount }) => amount));
}

const ZERO: BeforeAndAfterValues = { before: 0, after: 0 };
const sizeOfChange = ({ before, after }: BeforeAndAfterValues): number =>
  before === after ? 0 : Math.abs(Math.log(Math.abs(after / before)));

async function analyzeRatio(
  comparison: BeforeAndAfterQueryContext,
  above: ExpressionTerm[],
  below: ExpressionTerm[],
): Promise<(MetricChangeAnalysis & { totals: [BeforeAndAfterValues, BeforeAndAfterValues] }) | undefined> {
  const [numerator, denominator] = await Promise.all([
    queryBreakdownTable(comparison, above),
    queryBreakdownTable(comparison, below),
  ]);
  if (!numerator || !denominator) return undefined;
  const filtered = listFilteredLabels([above, below]);
  const inBoth = new Set(listLabels(denominator.rows));
  const isPlace = (label: string): boolean => inBoth.has(label) && !filtered.includes(label) && !OUTCOME.test(label);
  const labels = listLabels(numerator.rows);
  const rows = [
    ...numerator.rows,
    ...denominator.rows.map((row) => ({ labels: row.labels, amount: ZERO, base: row.amount })),
  ];
  // A side with few series is read whole even if the other is not, and each of its rows has every label.
  const table = { rows, isByLabel: numerator.isByLabel || denominator.isByLabel };
  const totals: [BeforeAndAfterValues, BeforeAndAfterValues] = [totalOf(numerator), totalOf(denominator)];
  const pinned = listPinned(above);
  const outcomes = labels.filter(
    (label) => !isPlace(label) && !pinned.includes(label) && !SCRAPE_LABEL_PATTERN.test(label),
  );
  // When fewer requests succeed, the denominator shows what became of the others.
  const hasFallen = totals[0].after < totals[0].before;
  const others = { ...denominator, rows: denominator.rows.filter(({ amount }) => amount.after > amount.before) };
  return {
    attributions: rankVarying(attributeEach(table, labels.filter(isPlace))),
    outcome: !hasFallen
      ? findOutcome(numerator, outcomes)
      : sizeOfChange(totals[1]) < sizeOfChange(totals[0]) / 2
        ? findOutcome(
            others,
            filtered.filter((label) => label !== 'le'),
          )
        : {},
    totals,
  };
}

/** A native histogram has no series for each bucket, so the change is found in its mean. */
async function analyzeNativeHistogram(
  comparison: BeforeAndAfterQueryContext,
  histograms: PromqlExpr,
): Promise<MetricChangeAnalysis | undefined> {
  if (listSelectors(histograms).some(({ name }) => name.endsWith('_bucket'))) return undefined;
  const total = (name: string): ExpressionTerm[] => [
    { sign: 1, operator: 'sum', series: { type: 'call', name, args: [histograms] } },
  ];
  const found = await analyzeRatio(comparison, total('histogram_sum'), total('histogram_count'));
  return found && { attributions: found.attributions, outcome: {} };
}

/** A quantile does not add up. The share of requests above the bucket boundary that most of them crossed does. */
async function analyzeQuantile(
  comparison: BeforeAndAfterQueryContext,
  { buckets }: Extract<ExpressionStructure, { kind: 'quantile' }>,
  level: number,
): Promise<MetricChangeAnalysis | undefined> {
  const totals = await queryBreakdownRows(comparison, printPromql(buildAggregateExpr('sum', ['le'], buckets)));
  const all = totals?.find(({ labels }) => parseSampleValue(labels.le) === Infinity);
  if (!totals) return undefined;
  if (!all) return analyzeNativeHistogram(comparison, buckets);
  const crossing = ({ amount }: BreakdownRow): number =>
    amount.before / all.amount.before - amount.after / all.amount.after;
  const distance = ({ amount }: BreakdownRow): number =>
    Math.abs(amount.after / all.amount.after - level) + Number(amount.after >= all.amount.after);
  const [boundary] = totals
    .filter((row) => row !== all)
    .sort((one, other) => (all.amount.before > 0 ? crossing(other) - crossing(one) : distance(one) - distance(other)));
  if (!boundary) return undefined;
  const upTo = ({ labels }: BreakdownRow, sign: number): ExpressionTerm => ({
    sign,
    operator: 'sum',
    series: addLabelMatchers(buckets, [{ label: 'le', operator: '=', value: labels.le ?? '' }]),
  });
  const found = await analyzeRatio(comparison, [upTo(all, 1), upTo(boundary, -1)], [upTo(all, 1)]);
  return found && { attributions: found.attributions, outcome: {} };
}

export async function analyzeMetricChange(
  comparison: BeforeAndAfterQueryContext,
  measured: PromqlExpr,
  depth = 0,
): Promise<MetricChangeAnalysis | undefined> {
  const structure = analyzeExpressionStructure(measured);
  if (structure.kind === 'total') return analyzeTotal(comparison, structure.terms, depth);
  if (structure.kind === 'native-histogram') return analyzeNativeHistogram(comparison, structure.histograms);
  if (structure.kind === 'quantile')
    return analyzeQuantile(
      comparison,
      structure,
      structure.quantile.type === 'number' ? structure.quantile.value : 0.9,
    );

  const { numerator, denominator } = structure;
  const found = await analyzeRatio(comparison, listExpressionTerms(numerator), listExpressionTerms(denominator));
  if (!found || !comparison.before) return found;
  const [above, below] = found.totals;
  const isSummed = [numerator, denominator]
    .flatMap((side) => listExpressionTerms(side))
    .every(({ operator }) => ['sum', 'count'].includes(operator));
  const sides = {
    numerator: { ...above, unit: inferSideUnit(numerator) },
    denominator: { ...below, unit: inferSideUnit(denominator) },
  };
  if (sizeOfChange(below) <= 2 * sizeOfChange(above)) return { ...found, ...(isSummed && { sides }) };
  return {
    ...((await analyzeTotal(comparison, listExpressionTerms(denominator), depth)) ?? found),
    of: denominator,
    ...(isSummed && { sides }),
  };
}

/** Seconds for each second, as in the numerator of a mean duration, are no share. */
function inferSideUnit(side: PromqlExpr): MetricUnit {
  const [term] = listExpressionTerms(side);
  const unit = term && term.operator !== 'count' ? inferUnit(term.series) : 'number';
  return unit === 'ratio' ? 'number' : unit;
}

/** The same expression, with a series for each value of a label. */
function splitBy(expr: PromqlExpr, label: string): PromqlExpr {
  const split = mapChildren(expr, (child) => splitBy(child, label));
  const keeping = (labels: string[], isKeptList: boolean): string[] => [
    ...labels.filter((one) => one !== label),
    ...(isKeptList ? [label] : []),
  ];
  if (split.type === 'aggregate') return { ...split, labels: keeping(split.labels, !split.isWithout) };
  if (split.type !== 'binary' || !split.matching || split.matching.group) return split;
  return { ...split, matching: { ...split.matching, labels: keeping(split.matching.labels, split.matching.isOn) } };
}

/** Reads the measurement itself for each value of a label, so that the figures are in the alert's own terms. */
export async function queryValuesByLabel(
  comparison: BeforeAndAfterQueryContext,
  measured: PromqlExpr,
  { label, values, culprits, isEven }: LabelAttribution,
  unit: MetricUnit,
): Promise<{ breakdown: LabelBreakdown; quotes: UnverifiedQuote[] }> {
  const shown = values.slice(0, MAX_SHOWN_VALUES);
  const pattern = shown.map(({ value }) => escapeRegex(value)).join('|');
  const query = addLabelMatchers(
    splitBy(measured, label),
    values.length > shown.length ? [{ label, operator: '=~', value: pattern }] : [],
  );
  const rows =
    (await queryBreakdownRows({ ...comparison, name: `${comparison.name}/by-${label}` }, printPromql(query))) ?? [];
  const findRow = (value: string): (typeof rows)[number] | undefined =>
    rows.find(({ labels }) => labels[label] === value);
  return {
    breakdown: {
      label,
      isEven,
      unit,
      values: shown.map((one) => ({
        value: one.value,
        usual: findRow(one.value)?.usual ?? null,
        current: findRow(one.value)?.current ?? null,
        share: Number(one.share.toFixed(3)),
        accountsForChange: culprits.includes(one),
      })),
    },
    quotes: shown
      .slice(0, Math.max(2, culprits.length + 1))
      .flatMap(({ value }) => findRow(value)?.quotes.slice(0, 2) ?? []),
  };
}
