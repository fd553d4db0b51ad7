// Explains one alert from the expression of its rule.
import type { ClusterAlert } from '@dod/cluster';
import type { MetricCheck } from '@dod/config';
import { errorMessage, SECOND_MS, type Text } from '@dod/runtime';
import type { MetricEvidence, MetricEvidenceRequest } from '../evidence-source.ts';
import { withinThresholdMessage } from '../messages/alerts.ts';
import { formatMetricValue } from '../messages/format-values.ts';
import * as messages from '../messages/read-failures.ts';
import type { PrometheusReader } from '../prometheus/reader.ts';
import { expandRecordingRules } from '../promql/expand-recording-rules.ts';
import { printPromql } from '../promql/print.ts';
import { isFunctionCall, listSelectors, type PromqlExpr } from '../promql/syntax-tree.ts';
import { formatAlertSeriesName } from './alert-resource.ts';
import { analyzeCondition } from './analyze-condition.ts';
import { findChangedAndUnlessClause } from './and-unless-clauses.ts';
import { findAlertingRules, findRuleExpression } from './find-rule.ts';
import { inferUnitWithThreshold } from './infer-unit.ts';
import {
  type AlertAnalysisContext,
  type ConditionMeasurement,
  findFiringCondition,
  measureCondition,
  selectAlertSeries,
} from './measure-condition.ts';
import { explainMissingSeries } from './missing-series.ts';
import { parseAlertConditions } from './rule-conditions.ts';
import { toChart, toFinding } from './to-finding.ts';

const MAX_VALUES = 3;

/** Metrics that only mirror the state of a cluster's objects, which the cluster itself explains better. */
const mirrorsCluster = (expr: PromqlExpr): boolean =>
  listSelectors(expr).length > 0 && listSelectors(expr).every(({ name }) => name.startsWith('kube_'));

/** A recording rule that is new has little history of its own, where its query has all of it. */
async function measureWithHistory(
  holding: NonNullable<Awaited<ReturnType<typeof findFiringCondition>>>,
  context: AlertAnalysisContext,
  expand: (expr: PromqlExpr) => PromqlExpr,
): Promise<{ measurement: ConditionMeasurement; expanded: PromqlExpr } | undefined> {
  const measurement = await measureCondition(holding.condition, holding.labels, context);
  if (!measurement) return undefined;
  const expanded = expand(measurement.measured);
  const isNew = measurement.history?.shape !== 'step' && measurement.series.values[0] === null;
  if (!isNew || printPromql(expanded) === printPromql(measurement.measured)) return { measurement, expanded };
  const longer = await measureCondition({ ...holding.condition, measured: expanded }, {}, context);
  const series = longer && { ...longer.series, labels: measurement.series.labels };
  return { measurement: longer?.history && series ? { ...longer, series } : measurement, expanded };
}

export async function explainAlert(
  alert: ClusterAlert,
  request: MetricEvidenceRequest & { prometheus: PrometheusReader },
  checks: MetricCheck[],
): Promise<MetricEvidence> {
  const { prometheus } = request;
  const name = alert.labels.alertname ?? 'alert';
  const { expression, limitation } = await findRuleExpression(alert, request);
  if (!expression) return { findings: [], limitations: limitation ? [limitation] : [] };

  const [rules = [], firing] = await Promise.all([prometheus.rules(), prometheus.instant(name, expression)]);
  if (!firing) return { findings: [] };
  const now = Math.ceil(request.now.getTime() / SECOND_MS);
  const ruleLabels = [
    'severity',
    ...findAlertingRules(alert, rules).flatMap(({ labels }) => Object.keys(labels ?? {})),
  ];
  const startsAt = Math.min(now, Math.ceil(Date.parse(alert.startsAt ?? '') / SECOND_MS) || now);
  const context = { alert, name, prometheus, now, startsAt, ruleLabels };
  const alertValues = selectAlertSeries(firing, context)
    .slice(0, MAX_VALUES)
    .map(({ quote }) => quote);

  const expand = (expr: PromqlExpr): PromqlExpr => expandRecordingRules(expr, rules);
  const holding = await findFiringCondition(parseAlertConditions(expression), context);
  const { measured } = holding?.condition ?? {};
  if (measured && isFunctionCall(measured, /^absent/) && measured.args[0])
    return { ...(await explainMissingSeries(context, measured.args[0])), alertValues };
  const { measurement, expanded } = (holding && (await measureWithHistory(holding, context, expand))) ?? {};
  if (!measurement || !expanded) {
    const isUnread = prometheus.listLimitations().length > 0 || request.recording;
    return { findings: [], alertValues, limitations: isUnread ? [] : [messages.noSeriesMessage(name)] };
  }
  const { history, series, value, threshold } = measurement;
  if (!history) {
    const ruledOut = [
      withinThresholdMessage(
        formatAlertSeriesName(name, series.labels),
        formatMetricValue(value, inferUnitWithThreshold(expanded, threshold)),
      ),
    ];
    return { findings: [], alertValues, ruledOut };
  }

  const limitations: Text[] = [];
  const onError = (error: unknown): void => void limitations.push(messages.analysisFailedMessage(errorMessage(error)));
  const [examined, guard] = await Promise.all([
    analyzeCondition(context, { ...measurement, history }, expanded, checks, onError),
    findChangedAndUnlessClause(context, expression, measurement, expand),
  ]);
  const found = { ...examined, guard };
  const isLeftToCluster = mirrorsCluster(expanded) && (await request.cluster) !== undefined;
  return {
    findings: isLeftToCluster ? [] : [toFinding(found, context)],
    charts: [toChart(found, context)],
    alertValues,
    limitations,
  };
}
