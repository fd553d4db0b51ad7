// Puts what was read about an alert into words, the most important first.
import { joinSentences, joinTexts, sum, type Text, untranslatedText } from '@dod/runtime';
import * as messages from '../messages/alerts.ts';
import { formatLabel, formatLabels, formatUnixTime, joinSentencesWithinLimit } from '../messages/format.ts';
import { formatMetricValue } from '../messages/format-values.ts';
import { isFunctionCall } from '../promql/syntax-tree.ts';
import { formatAlertSeriesName } from './alert-resource.ts';
import type { ConditionAnalysis } from './analyze-condition.ts';
import { findCoreExpression } from './expression-structure.ts';
import type { LabelAttribution } from './label-attribution.ts';
import { type AlertAnalysisContext, getSampleTime } from './measure-condition.ts';
import { satisfiesComparison } from './rule-conditions.ts';

const MAX_ANSWERS = 2;
const MAX_LABELS = 3;

export const isCertificateExpiry = ({ timestamp }: ConditionAnalysis): boolean =>
  Boolean(timestamp?.isExpiry && /cert|ssl|tls|x509/.test(timestamp.metric));

export const formatCulpritLabels = ({ label, culprits }: LabelAttribution): string =>
  culprits.map(({ value }) => formatLabel(label, value)).join(', ');

function describeHistory({ history, series, unit }: ConditionAnalysis, now: number): Text {
  const { shape, onset, breach, usual = 0 } = history;
  const began = getSampleTime(series, onset);
  if (shape === 'step') return messages.changedAtMessage(formatMetricValue(usual, unit), began, now);
  if (shape === 'drift')
    return messages.driftedMessage(
      formatMetricValue(usual, unit),
      now - began,
      breach > onset ? getSampleTime(series, breach) : undefined,
      now,
    );
  return onset > 0 ? messages.firstSeenMessage(began, now) : messages.unchangedForMessage(now - began);
}

function describeValue(found: ConditionAnalysis, { name, now }: AlertAnalysisContext): Text {
  const { series, history, value, unit, operator, threshold, timestamp, capacity, measured } = found;
  const subject = formatAlertSeriesName(name, series.labels);
  const limit = threshold === undefined ? undefined : formatMetricValue(threshold, unit);
  if (timestamp) {
    const isSpan = unit === 'seconds' && Math.abs(Number(threshold)) < timestamp.at / 2;
    return joinSentences(
      messages.timestampIsMessage(subject, timestamp, isCertificateExpiry(found), now),
      isSpan && limit && messages.thresholdIsMessage(limit),
    );
  }
  const isForecast = isFunctionCall(findCoreExpression(measured), /^predict_linear$/);
  if (isForecast && capacity)
    return joinSentences(
      messages.subjectPrefixedMessage(subject, messages.capacityUsedMessage(capacity, now)),
      capacity.onset !== undefined && messages.usedFasterSinceMessage(capacity.onset, now),
    );
  const latest = series.values.at(-1);
  const isOver = history.focus < series.values.length - 1;
  return joinSentences(
    messages.alertHeadlineMessage({
      subject,
      value: formatMetricValue(value, unit),
      comparison: operator && limit ? messages.againstThresholdMessage(operator, limit) : undefined,
      history: describeHistory(found, now),
      wasAt: isOver ? formatUnixTime(getSampleTime(series, history.focus), now) : undefined,
    }),
    isOver && typeof latest === 'number' && messages.recoveredMessage(formatMetricValue(latest, unit)),
    capacity && messages.capacityUsedMessage(capacity, now),
  );
}

/** The label values that account for the change, if a few do. */
export function describeCulpritLabels({ change, breakdown, history }: ConditionAnalysis): Text | undefined {
  const [best, ...others] = change?.attributions.filter(({ culprits }) => culprits.length > 0) ?? [];
  if (!best || !breakdown) return undefined;
  const { values, unit } = breakdown.breakdown;
  const names = best.culprits.map(({ value }) => {
    const { usual = null, current = null } = values.find((one) => one.value === value) ?? {};
    const figures =
      current === null
        ? untranslatedText('')
        : messages.usualToCurrentValueMessage(
            usual === null ? undefined : formatMetricValue(usual, unit),
            formatMetricValue(current, unit),
          );
    return joinTexts([untranslatedText(formatLabel(best.label, value)), figures], untranslatedText(''));
  });
  const alongside = others.filter(({ culprits }) => culprits.length <= best.culprits.length).slice(0, MAX_LABELS - 1);
  const share = sum(best.culprits.map((one) => one.share));
  return messages.culpritShareMessage(
    names,
    share,
    history.shape !== 'unknown',
    alongside.map(formatCulpritLabels).join(', '),
  );
}

function describeSpread({ change }: ConditionAnalysis): Text | undefined {
  const attributions = change?.attributions.slice(0, MAX_LABELS) ?? [];
  if (attributions.length === 0) return undefined;
  const even = attributions.filter(({ isEven }) => isEven).map(({ label }) => label);
  return even.length > 0
    ? messages.spreadEvenlyMessage(even)
    : messages.spreadWidelyMessage(attributions.map(({ label }) => label));
}

/** The answers that a root cause states: the one that decides the cause, and then the first of the rest. */
export function selectCheckResults({ answers }: ConditionAnalysis): ConditionAnalysis['answers'] {
  const deciding = answers.find(({ cause }) => cause);
  return [...(deciding ? [deciding] : []), ...answers.filter((one) => one !== deciding)].slice(0, MAX_ANSWERS);
}

export function describeConditionAnalysis(found: ConditionAnalysis, context: AlertAnalysisContext): Text {
  const { change, capacity, timestamp, yesterday, operator, threshold, unit, series, history } = found;
  const [firstAnswer, ...otherAnswers] = selectCheckResults(found).map(({ says }) => says);
  const culprits = describeCulpritLabels(found);
  const outcome = formatLabels(
    Object.fromEntries(Object.entries(change?.outcome ?? {}).filter(([label]) => !(label in series.labels))),
  );
  const sides = !capacity && !timestamp && !firstAnswer && change?.sides;
  const isDaily =
    yesterday &&
    operator &&
    threshold !== undefined &&
    history.shape === 'step' &&
    satisfiesComparison(yesterday.value, operator, threshold) &&
    found.thresholdExpr?.type === 'number';
  return joinSentencesWithinLimit([
    describeValue(found, context),
    firstAnswer,
    culprits,
    found.guard?.says,
    ...otherAnswers,
    !culprits && !timestamp && describeSpread(found),
    sides
      ? messages.ratioSidesMessage(sides.numerator, sides.denominator, outcome)
      : Boolean(outcome) && !timestamp && messages.dominantLabelsMessage(outcome),
    isDaily ? messages.sameYesterdayMessage(formatMetricValue(yesterday.value, unit)) : undefined,
  ]);
}
