// The demo's incidents that show only in metrics. Their pods are healthy, and their counters are simulated.

import { translate } from '../language.ts';
import type { SimulatedCounter } from './evaluate-promql.ts';
import type { DemoScenario } from './scenario-type.ts';

/** The faults begin this many seconds before their alerts. */
export const FAULT_TO_ALERT_SECONDS = 240;

/** A value that wavers a little, and is `faulty` while the fault lasts. */
function waver(isFaulty: (time: number) => boolean, usual: number, faulty = usual): SimulatedCounter['rateAt'] {
  return (time) =>
    (isFaulty(time) ? faulty : usual) * (1 + 0.04 * Math.sin(time / 47 + usual) + 0.03 * Math.sin(time / 310 + usual));
}

const ORDERS = 'demo-orders';
/** Each service calls the next, and takes this many seconds of its own. */
const CALL_CHAIN = Object.entries({ storefront: 0.03, checkout: 0.05, inventory: 0.04 });
const ADDED_SECONDS = 0.85;
const REQUESTS_A_SECOND = 40;

const SLOW_RELEASE: DemoScenario = {
  namespace: ORDERS,
  deployment: 'storefront',
  severity: 'warning',
  alerts: { HighLatency: translate('Requests take more than 500 ms.', '请求耗时超过 500 ms。') },
  simulation: {
    deployments: CALL_CHAIN.map(([name]) => name),
    released: 'inventory',
    rules: {
      HighLatency: `sum(rate(http_request_duration_seconds_sum{namespace="${ORDERS}",service="storefront"}[1m])) / sum(rate(http_request_duration_seconds_count{namespace="${ORDERS}",service="storefront"}[1m])) > 0.5`,
    },
    listCounters(isFaulty) {
      const requests = waver(isFaulty, REQUESTS_A_SECOND);
      /** The time of the service at this place in the chain, with that of the services behind it. */
      function listDurations(metric: string, labels: SimulatedCounter['labels'], place: number): SimulatedCounter[] {
        const usual = CALL_CHAIN.slice(place).reduce((total, [, seconds]) => total + seconds, 0);
        const latency = waver(isFaulty, usual, usual + ADDED_SECONDS);
        return [
          { name: `${metric}_count`, labels, rateAt: requests },
          { name: `${metric}_sum`, labels, rateAt: (time) => requests(time) * latency(time) },
        ];
      }
      return CALL_CHAIN.flatMap(([service], place) => {
        const labels = { namespace: ORDERS, service };
        const [callee] = CALL_CHAIN[place + 1] ?? [];
        return [
          ...listDurations('http_request_duration_seconds', labels, place),
          ...(callee
            ? listDurations('http_client_request_duration_seconds', { ...labels, server_address: callee }, place + 1)
            : []),
        ];
      });
    },
  },
};

const PAYMENTS_A_SECOND = { card: 30, wallet: 9, bank_transfer: 6, gift_card: 2 };
const REGIONS = { east: 0.6, west: 0.4 };

const FAILING_PAYMENTS: DemoScenario = {
  namespace: 'demo-payments',
  deployment: 'payments',
  severity: 'warning',
  alerts: { PaymentFailures: translate('More than 5% of payments fail.', '超过 5% 的支付失败。') },
  simulation: {
    deployments: ['payments'],
    rules: { PaymentFailures: 'sum(rate(payments_total{result="failed"}[1m])) / sum(rate(payments_total[1m])) > 0.05' },
    listCounters: (isFaulty) =>
      Object.entries(PAYMENTS_A_SECOND).flatMap(([channel, rate]) =>
        Object.entries(REGIONS).flatMap(([region, share]): SimulatedCounter[] => {
          const all = waver(isFaulty, rate * share);
          const usual = 0.004 + rate / 2500;
          const failing = waver(isFaulty, usual, channel === 'wallet' ? 0.7 : usual);
          const counter = (result: string, part: SimulatedCounter['rateAt']): SimulatedCounter => ({
            name: 'payments_total',
            labels: { channel, region, result },
            rateAt: (time) => all(time) * part(time),
          });
          return [counter('failed', failing), counter('paid', (time) => 1 - failing(time))];
        }),
      ),
  },
};

export const METRIC_SCENARIOS = [SLOW_RELEASE, FAILING_PAYMENTS];
