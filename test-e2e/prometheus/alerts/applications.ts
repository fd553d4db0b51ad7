// Alerts as application teams, Sloth and kube-prometheus write them.
import { type AlertCase, eachOf, flat, NOW, noisy, ramp, step } from './case.ts';

const numbered = (prefix: string, count: number) => Array.from({ length: count }, (_, index) => `${prefix}${index}`);
const PODS = ['a', 'b', 'c'];
const BUCKETS = ['0.05', '0.1', '0.25', '0.5', '1', '2.5', '5', '+Inf'];
const within = (le: string, mean: number) => 1 - Math.exp(-Number(le.replace('Inf', 'Infinity')) / mean);
const slothRecord = (window: string, service: string) => ({
  record: `slo:sli_error:ratio_rate${window}`,
  expr: `(sum(rate(slo_requests_total{job="${service}",code=~"(5..|429)"}[${window}])))\n/\n(sum(rate(slo_requests_total{job="${service}"}[${window}])))\n`,
  labels: {
    sloth_id: `${service}-availability`,
    sloth_service: service,
    sloth_slo: 'availability',
    sloth_window: window,
  },
});
const burn = (window: string, factor: number) =>
  `max(slo:sli_error:ratio_rate${window}{sloth_id="search-availability", sloth_service="search", sloth_slo="availability"} > (${factor} * 0.001)) without (sloth_window)`;

export const APPLICATION_CASES: AlertCase[] = [
  {
    alert: 'PaymentFailures',
    expr: 'sum(rate(payments_total{status="failed"}[5m])) / sum(rate(payments_total[5m])) > 0.05',
    counters: eachOf(
      'payments_total',
      { channel: ['card', 'wallet', 'bank'], region: ['eu', 'us'], status: ['ok', 'failed'] },
      ({ channel, status }) => {
        const size = channel === 'card' ? 40 : 5;
        const failing = channel === 'wallet' ? 0.8 : 0.01;
        return noisy(status === 'failed' ? step(size * 0.01, size * failing) : step(size * 0.99, size * (1 - failing)));
      },
    ),
    cause: 'metric-localized',
    says: [
      /is [89].*%, above its threshold of 5%/,
      /usually (0\.9\d*|1(\.0\d)?)% until .* \((19|2[01]) minutes ago/,
      /channel=wallet \(.*% to [78]\d.*%\)/,
      /numerator rose .* denominator held/,
    ],
    never: /card|region/,
  },
  {
    alert: 'OrdersDropped',
    expr: 'sum(rate(orders_total[5m])) < 0.7 * sum(rate(orders_total[5m] offset 1h))',
    counters: eachOf('orders_total', { platform: ['ios', 'android', 'web'], pod: PODS }, ({ platform }) =>
      noisy(platform === 'android' ? step(10, 0.5) : flat(5)),
    ),
    cause: 'metric-localized',
    says: [/below its threshold of 4\d/, /platform=android \((29|30).*\/s to 1\.\d+\/s\)/],
    never: /pod=/,
  },
  {
    alert: 'TooManySeriesToRead',
    expr: 'sum(open_sessions) > 20000',
    gauges: eachOf(
      'open_sessions',
      { tenant: numbered('t', 40), shard: numbered('s', 40) },
      ({ tenant }) =>
        (at) =>
          at < -15 ? undefined : step(10, tenant === 't7' ? 500 : 10, 8)(at),
    ),
    cause: 'metric-localized',
    says: [/tenant=t7 \(400 to 20000\)/],
    never: /shard/,
  },
  {
    alert: 'SignupsLow',
    expr: 'sum(increase(signups_total[10m])) < 3000',
    counters: eachOf('signups_total', { country: ['de', 'fr', 'us'] }, ({ country }) =>
      noisy(country === 'us' ? step(8, 2.4) : step(0.5, 0.15)),
    ),
    cause: 'metric-changed',
    says: [/spread evenly across country/],
  },
  {
    alert: 'HighErrorRate',
    expr: '100 * sum by (service) (rate(web_requests_total{code=~"5.."}[5m])) / sum by (service) (rate(web_requests_total[5m])) > 5 and sum by (service) (rate(web_requests_total[5m])) > 1',
    counters: eachOf(
      'web_requests_total',
      { service: ['cart', 'calm'], version: ['1.4', '1.5'], route: ['/a', '/b'], code: ['200', '500', '503'] },
      ({ service, version, code }) => {
        if (version === '1.5')
          return noisy(step(undefined, code === '200' ? 6 : code === '503' && service === 'cart' ? 4 : 0.01));
        return noisy(code === '200' ? step(30, 20) : flat(0.03));
      },
    ),
    cause: 'metric-localized',
    says: [/service=cart/, /version=1\.5 \([34]\d.*%\)/, /code=503/],
    never: /calm|route/,
  },
  {
    alert: 'SlowCheckout',
    expr: 'job:checkout_seconds:p99 > 1',
    records: [
      { record: 'job_le:checkout_seconds:rate5m', expr: 'sum by (job, le) (rate(checkout_seconds_bucket[5m]))' },
      { record: 'job:checkout_seconds:p99', expr: 'histogram_quantile(0.99, job_le:checkout_seconds:rate5m)' },
    ],
    counters: eachOf(
      'checkout_seconds_bucket',
      { job: ['checkout'], pod: PODS, route: ['/pay', '/list'], le: BUCKETS },
      ({ pod, le }) => step(10 * within(le, 0.04), 10 * within(le, pod === 'b' ? 0.9 : 0.04)),
    ),
    cause: 'metric-localized',
    says: [/above its threshold of 1 s/, /usually 2\d\d ms/, /pod=b \(2\d\d ms to 4.* s\)/],
    never: /route/,
  },
  {
    alert: 'SearchErrorBudgetBurn',
    expr: `(${burn('5m', 14.4)} and ${burn('1h', 14.4)}) or (${burn('30m', 6)} and ${burn('6h', 6)})`,
    labels: { sloth_severity: 'page' },
    records: ['5m', '30m', '1h', '6h'].flatMap((window) => [
      slothRecord(window, 'other'),
      slothRecord(window, 'search'),
    ]),
    counters: eachOf(
      'slo_requests_total',
      { job: ['search', 'other'], zone: ['x', 'y', 'z'], code: ['200', '429'] },
      ({ job, zone, code }) =>
        noisy(code === '200' ? flat(50) : step(0.01, zone === (job === 'search' ? 'y' : 'z') ? 20 : 0.01)),
    ),
    cause: 'metric-localized',
    says: [/threshold of 1\.44%/, /zone=y/, /code=429/],
    never: /zone=z/,
  },
  {
    alert: 'ConversionLow',
    expr: 'sum(rate(purchases_total[5m])) / sum(rate(visits_total[5m])) < 0.02',
    counters: {
      'purchases_total{shop="main"}': noisy(flat(5)),
      ...eachOf('visits_total', { source: ['search', 'ads', 'crawler'] }, ({ source }) =>
        noisy(source === 'crawler' ? step(2, 400) : flat(50)),
      ),
    },
    cause: 'metric-localized',
    says: [/numerator held .* denominator rose/, /source=crawler/],
  },
  {
    alert: 'LoginSuccessLow',
    expr: '(sum(rate(logins_total{result="ok"}[5m])) or vector(0)) / sum(rate(logins_total[5m])) < 0.9',
    counters: eachOf(
      'logins_total',
      { provider: ['mail', 'sso', 'sms'], result: ['ok', 'denied', 'timeout'] },
      ({ provider, result }) =>
        noisy(
          result === 'denied'
            ? flat(0.2)
            : result === 'ok'
              ? step(10, provider === 'sms' ? 2 : 10)
              : step(0.01, provider === 'sms' ? 8 : 0.01),
        ),
    ),
    cause: 'metric-localized',
    says: [/provider=sms/, /result=timeout/],
  },
  {
    alert: 'MeanLatency',
    expr: 'sum(rate(report_seconds_sum[5m])) / sum(rate(report_seconds_count[5m])) > 0.5',
    counters: {
      ...eachOf('report_seconds_count', { uri: ['/export', '/view', '/list'] }, () => noisy(flat(4))),
      ...eachOf('report_seconds_sum', { uri: ['/export', '/view', '/list'] }, ({ uri }) =>
        noisy(step(0.4, uri === '/export' ? 12 : 0.4)),
      ),
    },
    cause: 'metric-localized',
    says: [/threshold of 500 ms/, /uri=\/export/],
  },
  {
    alert: 'QueueDeep',
    expr: '1000 < max(queue_depth)',
    gauges: eachOf('queue_depth', { queue: ['mail', 'thumbs', 'say "hi"\\'] }, ({ queue }) =>
      noisy(step(50, queue.startsWith('say') ? 4000 : 50)),
    ),
    cause: 'metric-localized',
    says: [/above its threshold of 1000/, /queue=say "hi"\\ \(/],
  },
  {
    alert: 'TargetDown',
    expr: '100 * (count by (job) (up{job="workers"} == 0) / count by (job) (up{job="workers"})) > 10',
    gauges: eachOf('up', { job: ['workers'], instance: ['w1:80', 'w2:80', 'w3:80', 'w4:80'] }, ({ instance }) =>
      step(1, instance === 'w3:80' ? 0 : 1),
    ),
    cause: 'target-down',
    says: [/25%/, /1 of 4/, /instance=w3:80/],
  },
  {
    alert: 'BillingAbsent',
    expr: 'absent(billing_heartbeat{job="billing"})',
    gauges: { 'billing_heartbeat{job="billing",instance="b1:80"}': step(1, undefined, 30) },
    cause: 'metric-missing',
    says: [/no value since .* \(3[01] minutes ago/, /b1:80/],
  },
  {
    alert: 'MailerAbsent',
    expr: 'absent(mailer_ready{job="mailer"} == 1)',
    gauges: {
      'mailer_ready{job="mailer",instance="m1:80"}': step(1, undefined, 30),
      'up{job="mailer",instance="m1:80"}': step(1, 0, 30),
    },
    cause: 'target-down',
    says: [/m1:80/, /cannot scrape that target/],
  },
  {
    alert: 'NoConsumers',
    expr: 'tasks_ready > 100 unless on (queue) tasks_consumers > 0',
    gauges: {
      ...eachOf('tasks_ready', { queue: ['push', 'audit'] }, () => flat(150)),
      ...eachOf('tasks_consumers', { queue: ['push', 'audit'] }, ({ queue }) => step(3, queue === 'push' ? 0 : 3)),
    },
    cause: 'metric-threshold',
    says: [/queue=push/, /tasks_consumers, is at 0; it was usually 3 until/],
  },
  {
    alert: 'FewFastLookups',
    expr: 'sum(rate(lookup_seconds_bucket{le="0.5"}[5m])) / sum(rate(lookup_seconds_count[5m])) < 0.9',
    counters: {
      ...eachOf('lookup_seconds_count', { region: ['eu', 'us', 'ap'] }, () => flat(10)),
      ...eachOf('lookup_seconds_bucket', { region: ['eu', 'us', 'ap'], le: ['0.5'] }, ({ region }) =>
        step(10, region === 'ap' ? 4 : 10),
      ),
    },
    cause: 'metric-localized',
    says: [/is 80%, below its threshold of 90%/, /region=ap/],
  },
  {
    alert: 'SeatsTaken',
    expr: 'sum by (site) (seats_taken) > min by (site) (seats_limit * 0.8)',
    gauges: { 'seats_taken{site="a"}': step(20, 90), 'seats_limit{site="a"}': flat(100) },
    cause: 'metric-changed',
    says: [/90 of 100 are in use/],
  },
  {
    alert: 'BackupStale',
    expr: 'time() - backup_last_success_timestamp_seconds > 26 * 3600',
    gauges: { 'backup_last_success_timestamp_seconds{database="ledger"}': flat(NOW - 27 * 3600) },
    cause: 'metric-changed',
    says: [/database=ledger/, /27 hours ago/, /26 hours/],
  },
  {
    alert: 'SmsCreditLow',
    expr: 'sms_credits_remaining < 1000',
    gauges: { 'sms_credits_remaining{vendor="acme"}': ramp(600, -300) },
    cause: 'running-out',
    says: [/gradually/, /runs out in (2 hours|1[012]\d minutes)/],
  },
];
