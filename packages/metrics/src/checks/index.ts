import type { MetricCheck } from '@dod/config';
import { matcherAcceptsValue } from '../promql/add-label-matchers.ts';
import { BLACKBOX_PROBE_CHECKS } from './blackbox-probes.ts';
import { DATABASE_CHECKS } from './databases.ts';
import { HOST_CHECKS } from './hosts.ts';
import { KAFKA_CHECKS } from './kafka.ts';
import { REDIS_CHECKS } from './redis.ts';

export const BUILT_IN_CHECKS = [
  ...HOST_CHECKS,
  ...DATABASE_CHECKS,
  ...REDIS_CHECKS,
  ...KAFKA_CHECKS,
  ...BLACKBOX_PROBE_CHECKS,
];

/** The checks for a rule's metrics. A team's own come first, so that their causes and advice win. */
export function selectChecks(metrics: string[], own: MetricCheck[]): MetricCheck[] {
  return [
    ...own.filter((check) =>
      metrics.some((name) => matcherAcceptsValue({ operator: '=~', value: check.metrics }, name)),
    ),
    // Only a team's patterns need the engine that cannot backtrack, which is slow to compile.
    ...BUILT_IN_CHECKS.filter((check) => metrics.some((name) => new RegExp(`^(?:${check.metrics})$`).test(name))),
  ];
}
