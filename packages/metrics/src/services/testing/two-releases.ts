// Two faults in quick succession, as a Prometheus with short windows shows them at one instant. A release of `cart` makes
// `orders` fail, and slows the calls between them a little. It is taken back just as a release of `payments` adds 1.5 s.
import type { ClusterAlert } from '@dod/cluster';
import { text } from '@dod/runtime';
import type { WorkloadFacts } from '../../evidence-source.ts';
import type { ServiceSeries } from '../telemetry-types.ts';
import { ONSET } from './simulate.ts';

/** All are in seconds. */
export interface TwoReleases {
  /** How long the first fault lasted. */
  failing: number;
  /** What it added to each call to `cart`. */
  cartDelay: number;
  /** How long the new pod of `payments` served before Prometheus had a rate for it. */
  unscraped: number;
  /** How long the latency alert has been firing. */
  firing: number;
}

const [STEP, WINDOW, HEALTHY, START_UP, PENDING] = [15, 30, 60, 5, 25];

const toDate = (seconds: number): Date => new Date(seconds * 1000);

function buildWorkload(name: string, releasedAt?: number, calls: WorkloadFacts[] = []): WorkloadFacts {
  const target = { kind: 'Deployment', namespace: 'shop', name } as const;
  const rollout = releasedAt ? { number: 2, previous: 1, at: toDate(releasedAt), change: text('', '') } : undefined;
  const pods = { pods: [], readyPods: [], services: [] };
  return { resource: target, target, ...pods, calls: calls.map(({ resource }) => resource), rollout };
}

export function simulateTwoReleases({ failing, cartDelay, unscraped, firing }: TwoReleases): {
  now: Date;
  alerts: ClusterAlert[];
  workloads: WorkloadFacts[];
  series: ServiceSeries[];
} {
  const now = ONSET + PENDING + firing;
  const failsFrom = ONSET - failing;
  const isFailing = (time: number): boolean => time >= failsFrom && time < ONSET;
  const charge = (time: number): number | [] => (isFailing(time) ? [] : time < ONSET ? 0.075 : 1.575);
  const callCart = (time: number): number => 0.015 + (isFailing(time) ? cartDelay : 0);

  /** The mean over one request a second. */
  function average(measure: (time: number) => number | [], end: number): number | null {
    const all = Array.from({ length: WINDOW }, (_, ago) => end - ago).flatMap(measure);
    return end < failsFrom - HEALTHY || all.length === 0 ? null : all.reduce((sum, one) => sum + one) / all.length;
  }
  const start = now - 40 * STEP;
  const make = (about: Partial<ServiceSeries>, measure: (time: number) => number | []): ServiceSeries => ({
    service: 'orders',
    signal: 'latency',
    ...(!about.signal && { statistic: 'mean' }),
    ...about,
    start,
    step: STEP,
    values: Array.from({ length: 41 }, (_, index) => average(measure, start + index * STEP)),
  });
  const payments = make({ service: 'payments' }, charge);
  const isUnscraped = (index: number): boolean =>
    start + index * STEP >= ONSET && start + index * STEP < ONSET + unscraped;
  const errors = make({ signal: 'errors' }, (time) => Number(isFailing(time)));
  const toAlert = (alertname: string, since: number): ClusterAlert => ({
    labels: { alertname, service: 'orders' },
    annotations: {},
    startsAt: toDate(since).toISOString(),
  });
  const callees = [buildWorkload('cart', ONSET - START_UP), buildWorkload('payments', ONSET - START_UP)];
  return {
    now: toDate(now),
    alerts: [
      toAlert('HighLatency', ONSET + START_UP),
      ...(Number(errors.values.at(-1)) > 0.1 ? [toAlert('HighErrorRate', failsFrom + START_UP)] : []),
    ],
    workloads: [buildWorkload('orders', undefined, callees), ...callees],
    series: [
      errors,
      make({}, (time) => 0.02 + callCart(time) + Number(charge(time))),
      make({ side: 'client', peer: 'cart' }, callCart),
      make({ side: 'client', peer: 'payments' }, charge),
      make({ service: 'cart' }, () => 0.008),
      { ...payments, values: payments.values.map((value, index) => (isUnscraped(index) ? null : value)) },
      ...['orders', 'cart', 'payments'].map((service) => make({ service, signal: 'traffic' }, () => 1)),
    ],
  };
}
