// Answers such as "how much CPU is the cluster using?", from Prometheus.
import { listClaimNames } from '@dod/cluster';
import type { Answer } from '@dod/events';
import {
  type CurrentValue,
  type CurrentValues,
  createPrometheusReader,
  type PrometheusReader,
  readRequestValues,
  readResourceUsage,
  type UsageScope,
} from '@dod/metrics';
import { formatMetricValue } from '@dod/metrics/values';
import { formatPlace, type QuestionMetric, type QuestionPlace, type QuestionQuery } from '@dod/questions';
import { SECOND_MS, type Text, untranslatedText } from '@dod/runtime';
import type { ObjectLister } from './cluster-names.ts';
import * as messages from './metric-messages.ts';
import { buildRuleAnswer, type OpenedCluster, type QuestionTurn } from './question-turn.ts';
import { listPodsInPlace } from './resource-lists.ts';

const ROWS_SHOWN = 10;
const BREAKDOWNS = ['Pod', 'Node', 'Namespace'] as const;

/** Undefined when a workload's pods cannot be listed, since the namespace's usage would be another answer. */
async function toUsageScope(
  place: QuestionPlace,
  query: QuestionQuery,
  list: ObjectLister,
): Promise<UsageScope | undefined> {
  const { namespace, target } = place;
  if (!target) return { namespace };
  if (target.kind === 'Node' && query.kind !== 'Pod') return { node: target.name };
  const pods = await listPodsInPlace(place, list);
  return pods && { namespace, pods: pods.map(({ name }) => name), claims: pods.flatMap(listClaimNames) };
}

async function readMetric(
  reader: PrometheusReader,
  metric: QuestionMetric,
  { query, place, list, now }: { query: QuestionQuery; place: QuestionPlace; list: ObjectLister; now: Date },
): Promise<CurrentValues | undefined> {
  const { namespace, target } = place;
  if (metric === 'latency' || metric === 'errors' || metric === 'traffic') {
    const names = target && [target.name, `${target.name}-service`, `${target.name}-svc`];
    return readRequestValues(reader, metric, { namespace, names }, Math.floor(now.getTime() / SECOND_MS));
  }
  const scope = await toUsageScope(place, query, list);
  const breakdown = query.kind && (BREAKDOWNS.find((one) => one === query.kind) ?? 'Pod');
  const ranking = { breakdown, limit: query.limit ?? ROWS_SHOWN, isAscending: query.isInverted ?? false };
  return scope && readResourceUsage(reader, metric, scope, ranking);
}

function formatValue({ value, capacity }: CurrentValue, { unit, of }: CurrentValues): Text {
  const format = (amount: number): Text =>
    unit === 'cores' ? messages.coresMessage(formatMetricValue(amount, 'number').en) : formatMetricValue(amount, unit);
  if (!capacity) return format(value);
  return messages.shareMessage(
    formatMetricValue(value / capacity, 'ratio'),
    format(value),
    format(capacity),
    of === 'pods',
  );
}

function formatValues(
  metric: QuestionMetric,
  values: CurrentValues,
  query: QuestionQuery,
  where: string,
  turn: QuestionTurn,
): Text[] {
  const { of, total, rows } = values;
  // What has a capacity is ranked by how full it is.
  const size = ({ value, capacity }: CurrentValue): number => (of !== 'pods' && capacity ? value / capacity : value);
  const ranked = rows.toSorted((one, other) => (size(other) - size(one)) * (query.isInverted ? -1 : 1));
  const shown = ranked.slice(0, query.limit ?? ROWS_SHOWN);
  const isRanked = rows.length > 1;
  return [
    messages.metricHeading(metric, where, of, total && formatValue(total, values)),
    ...(isRanked ? [messages.rankingMessage(shown.length, query.isInverted ?? false)] : []),
    ...shown.map((row) => untranslatedText(`  ${row.name}: ${formatValue(row, values)[turn.language]}`)),
  ];
}

export async function answerWithMetrics(
  turn: QuestionTurn,
  query: QuestionQuery,
  place: QuestionPlace,
  { metrics, now, budget }: OpenedCluster,
  list: ObjectLister,
): Promise<Answer> {
  const { metrics: wanted = [] } = query;
  const where = formatPlace({ ...place, incidentId: undefined });
  if (!metrics?.prometheus) return buildRuleAnswer(turn, 'unanswered', [messages.noPrometheusMessage(wanted, where)]);
  const reader = createPrometheusReader(metrics.prometheus, now, budget);
  const found = await Promise.all(wanted.map((metric) => readMetric(reader, metric, { query, place, list, now })));
  const failures = reader.listLimitations();
  const lines = wanted.flatMap((metric, at) => {
    const values = found[at];
    return values
      ? formatValues(metric, values, query, where, turn)
      : [messages.notMeasuredMessage(metric, where, query.kind)];
  });
  const isWhole = found.every(Boolean) && failures.length === 0;
  const sources = found
    .flatMap((values) => values?.queries ?? [])
    .map((one) => ({ source: `promql ${one}`.slice(0, 1000) }));
  return buildRuleAnswer(
    turn,
    isWhole ? 'completed' : found.some(Boolean) ? 'partial' : 'unanswered',
    [...lines, ...failures],
    { sources },
  );
}
