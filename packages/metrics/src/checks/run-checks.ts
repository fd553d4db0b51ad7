// Asks a check's questions about the host, database or queue that an alert is about.
import type { Labels } from '@dod/cluster';
import type { MetricCheck } from '@dod/config';
import { truncateText, type UnverifiedQuote } from '@dod/observations';
import { composeText, type Text, untranslatedText } from '@dod/runtime';
import { inferUnit } from '../alerts/infer-unit.ts';
import type { MetricUnit } from '../chart.ts';
import type { MetricFinding } from '../evidence-source.ts';
import { formatMetricValue } from '../messages/format-values.ts';
import type { InstantSample, PrometheusReader } from '../prometheus/reader.ts';
import { addMatchersToAllSelectors, escapeRegex } from '../promql/add-label-matchers.ts';
import { parsePromql } from '../promql/parse.ts';
import { printPromql } from '../promql/print.ts';

type Question = MetricCheck['questions'][number];

const MAX_QUESTIONS = 14;
const PLACEHOLDER = /\{(\w+)\}/g;

export interface MetricCheckResult {
  cause: string | undefined;
  says: Text;
  advice: MetricFinding['advice'];
  quotes: UnverifiedQuote[];
}

const quoteForShell = (word: string): string =>
  /^[\w@:./][\w@:./-]*$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`;

/** A name with no value is written in capitals, as a placeholder in a command is. */
function fillIn(template: Text, labels: Labels, values = new Map<string, Text>()): Text {
  const known = new Map(Object.entries(labels));
  const fill = (t: (part: Text) => string): string =>
    t(template).replace(PLACEHOLDER, (_, name: string) =>
      t(values.get(name) ?? untranslatedText(truncateText(known.get(name) ?? name.toUpperCase(), 80))),
    );
  return composeText(fill, fill);
}

export function toAdvice(
  { advice, command }: Pick<Question, 'advice' | 'command'>,
  labels: Labels,
): MetricFinding['advice'] {
  if (!advice) return [];
  const known = new Map(Object.entries(labels));
  const filled = command?.replace(PLACEHOLDER, (_, name: string) =>
    quoteForShell(known.get(name) ?? name.toUpperCase()),
  );
  return [{ action: fillIn(advice, labels), ...(filled && { command: filled }) }];
}

export const listCheckLabels = (check: MetricCheck): string[] => check.labels ?? ['instance'];

/** Labels that tell apart the same name in different places, and that every metric of one target shares. */
const PLACE_LABELS = ['cluster', 'namespace'];

async function readHighest(
  prometheus: PrometheusReader,
  name: string,
  query: string,
  scope: Labels,
  unit?: MetricUnit,
): Promise<(InstantSample & { shown: Text }) | undefined> {
  const parsed = parsePromql(query);
  // A series that lacks one of the labels still matches: a topic's offsets have no consumer group.
  const matchers = Object.entries(scope).map(([label, value]) => ({
    label,
    operator: '=~' as const,
    value: `${escapeRegex(value)}|`,
  }));
  if (!parsed) throw new Error(`a query of metric_checks is not PromQL: ${truncateText(query, 200)}`);
  const samples = await prometheus.instant(name, printPromql(addMatchersToAllSelectors(parsed, matchers)));
  const [highest] = (samples ?? [])
    .filter(({ value }) => Number.isFinite(value))
    .sort((one, other) => other.value - one.value);
  return highest && { ...highest, shown: formatMetricValue(highest.value, unit ?? inferUnit(parsed)) };
}

async function ask(
  prometheus: PrometheusReader,
  name: string,
  check: MetricCheck,
  question: Question,
  labels: Labels,
): Promise<MetricCheckResult[]> {
  const pick = (from: Labels): Labels =>
    Object.fromEntries(
      Object.entries(from).filter(([label]) => [...listCheckLabels(check), ...PLACE_LABELS].includes(label)),
    );
  const found = await readHighest(prometheus, name, question.query, pick(labels), question.unit);
  if (!found) return [];
  const all = { ...labels, ...found.labels };
  const values = new Map([['value', found.shown]]);
  const quotes = [found.query, found.quote];
  const further = await Promise.all(
    Object.entries(question.values ?? {}).map(
      async ([key, query]) => [key, await readHighest(prometheus, `${name}/${key}`, query, pick(all))] as const,
    ),
  );
  for (const [key, sample] of further) {
    values.set(key, sample?.shown ?? untranslatedText('?'));
    if (sample) quotes.push(sample.quote);
  }
  const advice = toAdvice({ advice: question.advice, command: question.command ?? check.command }, all);
  return [{ cause: question.cause, says: fillIn(question.says, all, values), advice, quotes }];
}

/** The answers that are yes, in the order of their questions. A question that cannot be asked goes to `onError`. */
export async function runCheckQueries(
  prometheus: PrometheusReader,
  name: string,
  checks: MetricCheck[],
  labels: Labels,
  onError: (error: unknown) => void,
): Promise<MetricCheckResult[]> {
  const all = checks.flatMap((check) => check.questions.map((question) => ({ check, question })));
  const distinct = all.filter(({ question }, index) => all.findIndex((one) => one.question === question) === index);
  const answers = await Promise.all(
    distinct.slice(0, MAX_QUESTIONS).map(({ check, question }) =>
      ask(prometheus, `${name}/${question.cause ?? 'check'}`, check, question, labels).catch((error: unknown) => {
        onError(error);
        return [];
      }),
    ),
  );
  return answers.flat();
}
