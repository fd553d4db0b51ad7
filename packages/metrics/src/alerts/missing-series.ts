// Rules that fire because a series is missing.
import type { Labels } from '@dod/cluster';
import { DAY_MS, joinSentences, SECOND_MS } from '@dod/runtime';
import type { MetricEvidence } from '../evidence-source.ts';
import * as messages from '../messages/alerts.ts';
import { formatLabels } from '../messages/format.ts';
import type { InstantSample } from '../prometheus/reader.ts';
import { toMatchers } from '../promql/add-label-matchers.ts';
import { printPromql } from '../promql/print.ts';
import { listSelectors, type PromqlExpr } from '../promql/syntax-tree.ts';
import { findAlertResource } from './alert-resource.ts';
import { type AlertAnalysisContext, chooseAlertTimeRange, getSampleTime } from './measure-condition.ts';

/** The `up` of the target that a series came from. */
async function readTarget(
  { prometheus, name }: AlertAnalysisContext,
  { job, instance }: Labels,
): Promise<InstantSample | undefined> {
  if (!job || !instance) return undefined;
  const up = printPromql({ type: 'selector', name: 'up', matchers: toMatchers({ job, instance }), suffix: '' });
  return (await prometheus.instant(`${name}/target`, up))?.[0];
}

export async function explainMissingSeries(context: AlertAnalysisContext, input: PromqlExpr): Promise<MetricEvidence> {
  const { prometheus, name, now, alert } = context;
  const query = printPromql(input.type === 'selector' ? { ...input, suffix: '' } : input);
  // A series is still read for five minutes after its last sample, so the sample's own time is asked for.
  const asked = input.type === 'selector' ? `timestamp(${query})` : query;
  const range = chooseAlertTimeRange(context);
  const longRange = chooseAlertTimeRange(context, DAY_MS / SECOND_MS);
  const recent = await prometheus.range(name, asked, range);
  const all = recent?.length === 0 ? await prometheus.range(name, asked, longRange) : recent;
  const missing = await prometheus.instant(name, `absent(${query})`);
  if (!all || !missing?.[0]) return { findings: [] };

  const [latest] = all
    .map((series) => {
      const index = series.values.findLastIndex((value) => value !== null);
      return { series, at: (input.type === 'selector' && series.values[index]) || getSampleTime(series, index) };
    })
    .sort((one, other) => other.at - one.at);
  const source = Object.entries(latest?.series.labels ?? {}).filter(([label]) => ['instance', 'pod'].includes(label));
  const rootCause = latest
    ? messages.seriesEndedMessage(name, query, formatLabels(Object.fromEntries(source)), latest.at, now)
    : messages.seriesNeverSeenMessage(name, query, longRange.end - longRange.start);
  const target = latest && (await readTarget(context, latest.series.labels));
  const isDown = target?.value === 0;
  return {
    findings: [
      {
        cause: isDown ? 'target-down' : 'metric-missing',
        certainty: isDown ? 'confirmed' : 'symptom',
        resource: findAlertResource(alert, {}, []),
        detail: listSelectors(input)[0]?.name,
        rootCause: joinSentences(
          rootCause,
          target && (isDown ? messages.SCRAPE_TARGET_DOWN_MESSAGE : messages.SCRAPE_TARGET_UP_MESSAGE),
        ),
        ofAlert: { subject: query },
        evidence: [
          missing[0].query,
          missing[0].quote,
          ...[latest?.series, target].flatMap((one) => (one ? [one.query, one.quote] : [])),
        ],
        advice: [{ action: messages.CHECK_SCRAPE_TARGET_MESSAGE }],
      },
    ],
  };
}
