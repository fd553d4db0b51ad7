// Turns what was read about an alert into a finding and a chart.
import { SECOND_MS } from '@dod/runtime';
import type { Chart } from '../chart.ts';
import { toAdvice } from '../checks/run-checks.ts';
import type { MetricFinding } from '../evidence-source.ts';
import * as messages from '../messages/alerts.ts';
import { formatUnixTime } from '../messages/format.ts';
import { printPromql } from '../promql/print.ts';
import { listSelectors } from '../promql/syntax-tree.ts';
import { findAlertResource, formatAlertDetail, formatAlertSeriesName } from './alert-resource.ts';
import type { ConditionAnalysis } from './analyze-condition.ts';
import {
  describeConditionAnalysis,
  describeCulpritLabels,
  formatCulpritLabels,
  isCertificateExpiry,
  selectCheckResults,
} from './describe-analysis.ts';
import { RELEASE_LABEL_PATTERN } from './label-attribution.ts';
import { type AlertAnalysisContext, getSampleTime } from './measure-condition.ts';

const MAX_ADVICE = 3;
const CHART_DIGITS = 6;

function decideCause(found: ConditionAnalysis, now: number): Pick<MetricFinding, 'cause' | 'certainty'> {
  const { answers, checks, capacity, timestamp, change, history } = found;
  const answered = answers.find(({ cause }) => cause)?.cause;
  if (answered) return { cause: answered, certainty: 'confirmed' };
  if (timestamp && isCertificateExpiry(found))
    return { cause: timestamp.at > now ? 'certificate-expiring' : 'certificate-expired', certainty: 'confirmed' };
  const usual = checks.find(({ cause }) => cause)?.cause;
  if (capacity && usual) return { cause: usual, certainty: 'confirmed' };
  if (capacity?.forecast) return { cause: 'running-out', certainty: 'likely' };
  if (change?.attributions[0]?.culprits.length) return { cause: 'metric-localized', certainty: 'likely' };
  return { cause: history.shape === 'unknown' ? 'metric-threshold' : 'metric-changed', certainty: 'symptom' };
}

function listAdvice(found: ConditionAnalysis, now: number): MetricFinding['advice'] {
  const { checks, labels, change, capacity, series, history } = found;
  const [best] = change?.attributions.filter(({ culprits }) => culprits.length > 0) ?? [];
  const known = [
    ...selectCheckResults(found).flatMap(({ advice }) => advice),
    ...checks.flatMap((check) => toAdvice(check, labels)),
  ];
  if (isCertificateExpiry(found)) known.push({ action: messages.RENEW_CERTIFICATE_MESSAGE });
  if (best)
    known.push({
      action: (RELEASE_LABEL_PATTERN.test(best.label)
        ? messages.compareReleaseMessage
        : messages.inspectCulpritsMessage)(formatCulpritLabels(best)),
    });
  if (known.length > 0) return [...new Map(known.map((one) => [one.action.en, one])).values()].slice(0, MAX_ADVICE);
  if (capacity) return [{ action: messages.FREE_OR_RAISE_LIMIT_MESSAGE }];
  return history.shape === 'step'
    ? [{ action: messages.inspectSharedCauseMessage(formatUnixTime(getSampleTime(series, history.onset), now)) }]
    : [];
}

/** A rule that warns and one that pages, or two windows of one recorded ratio, have the same subject. */
const nameSubject = ({ measured, series }: ConditionAnalysis): string =>
  formatAlertSeriesName(
    listSelectors(measured)[0]?.name.replace(/\d+[smhdw]$/, '') ?? printPromql(measured),
    series.labels,
  );

export function toFinding(found: ConditionAnalysis, context: AlertAnalysisContext): MetricFinding {
  const { series, timestamp, capacity, breakdown, labels, checks } = found;
  const resource = findAlertResource(context.alert, labels, checks);
  return {
    ...decideCause(found, context.now),
    resource,
    detail: formatAlertDetail(context.name, series.labels, resource),
    rootCause: describeConditionAnalysis(found, context),
    ofAlert: { specifics: describeCulpritLabels(found), subject: nameSubject(found) },
    evidence: [
      series.query,
      series.quote,
      ...[timestamp, capacity, ...selectCheckResults(found), breakdown, found.guard].flatMap(
        (part) => part?.quotes ?? [],
      ),
    ],
    advice: listAdvice(found, context.now),
  };
}

export function toChart(found: ConditionAnalysis, { name, now }: AlertAnalysisContext): Chart {
  const { series, measured, unit, operator, threshold, history, capacity, timestamp, breakdown } = found;
  const toTime = (seconds: number): string => new Date(seconds * SECOND_MS).toISOString();
  const runsOutAt = capacity?.forecast ? now + capacity.forecast.secondsLeft : timestamp?.isExpiry && timestamp.at;
  const values = series.values.map(
    (value) => value && (Math.abs(value) < 1e6 ? Number(value.toPrecision(CHART_DIGITS)) : Math.round(value)),
  );
  return {
    title: name,
    query: printPromql(measured),
    unit,
    start: series.start,
    step: series.step,
    series: [{ name: formatAlertSeriesName(name, series.labels), values }],
    ...(operator && threshold !== undefined && { threshold: { operator, value: threshold } }),
    ...(history.shape === 'step' && { usual: history.usual }),
    ...(history.breach > 0 && {
      onset: toTime(getSampleTime(series, history.shape === 'step' ? history.onset : history.breach)),
    }),
    ...(runsOutAt && { runsOutAt: toTime(runsOutAt) }),
    ...(breakdown && { breakdown: breakdown.breakdown }),
  };
}
