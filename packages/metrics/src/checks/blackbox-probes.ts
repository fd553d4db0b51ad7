// The next questions about an alert on the blackbox exporter's metrics.
import type { MetricCheck } from '@dod/config';
import { type Text, text } from '@dod/runtime';

const endpoint = { kind: 'Endpoint', labels: ['instance'] };

const phase = (name: string): string => `probe_http_duration_seconds{phase="${name}"}`;
const NO_RESPONSE = 'on (instance) (probe_success == 0 unless on (instance) probe_http_status_code > 0)';
const CHECK_DNS = text(
  'Check the DNS record, and the resolver that the prober uses',
  '检查 DNS 记录以及探测器使用的解析服务器',
);
const CHECK_NETWORK = text(
  'Check that the server listens, and the network and firewalls on the way',
  '确认服务正在监听，并检查沿途的网络和防火墙',
);
const CHECK_TLS = text(
  "Check the server's certificate, and whatever ends TLS for it",
  '检查服务端证书以及负责 TLS 卸载的组件',
);
const CHECK_SERVER = text(
  'The server was reached, so read its log and look at what it calls',
  '请求已到达服务端，请查看其日志及下游依赖',
);

const SLOW_PHASES: [phase: string, cause: string, advice: Text][] = [
  ['resolve', 'dns-slow', CHECK_DNS],
  ['connect', 'network-delay', CHECK_NETWORK],
  ['tls', 'tls-slow', CHECK_TLS],
  ['processing', 'server-slow', CHECK_SERVER],
  ['transfer', 'transfer-slow', text('Check the size of the response, and the bandwidth', '检查响应大小和带宽')],
];

export const BLACKBOX_PROBE_CHECKS: MetricCheck[] = [
  {
    ...endpoint,
    metrics: 'probe_(success|http_status_code|failed_due_to_regex)',
    questions: [
      {
        query: 'probe_http_status_code >= 400',
        says: text('It answers with HTTP {value}.', '返回 HTTP {value}。'),
        cause: 'http-error',
        advice: CHECK_SERVER,
      },
      {
        query: 'probe_failed_due_to_regex == 1',
        says: text("It answers, but the body fails the probe's regex.", '有响应，但响应体未通过探测的正则检查。'),
        cause: 'wrong-response',
        advice: text("Compare the response with what the probe's module expects", '将响应与探测模块期望的内容进行比较'),
      },
      {
        query: `time() - last_over_time(probe_ssl_earliest_cert_expiry[1d]) > 0 and ${NO_RESPONSE}`,
        says: text(
          'The last TLS certificate that it showed expired {value} ago.',
          '其最后出示的 TLS 证书已于 {value}前过期。',
        ),
        cause: 'certificate-expired',
        advice: text('Renew the certificate', '续期证书'),
      },
      {
        query: `probe_ip_protocol == 0 and ${NO_RESPONSE}`,
        says: text(
          'The DNS lookup of its name fails, in the resolve phase.',
          '在 resolve 阶段，其域名的 DNS 解析失败。',
        ),
        cause: 'dns-failed',
        advice: CHECK_DNS,
      },
      {
        query: `${phase('connect')} == 0 and ${NO_RESPONSE} unless on (instance) probe_ip_protocol == 0`,
        values: { duration: 'probe_duration_seconds' },
        says: text(
          'The probe ends after {duration}, with no time recorded for the connect phase.',
          '探测在 {duration} 后结束，connect 阶段没有耗时记录。',
        ),
        cause: 'connect-failed',
        advice: CHECK_NETWORK,
      },
      {
        query: `topk(1, probe_http_duration_seconds > 1) and ${NO_RESPONSE}`,
        says: text(
          'It gives no response, after {value} in the {phase} phase.',
          '在 {phase} 阶段等待 {value} 后仍无响应。',
        ),
        cause: 'probe-timeout',
      },
    ],
    advice: text(
      "The exporter's /probe page with debug=true shows each step of the probe",
      '在 exporter 的 /probe 页面加上 debug=true 可查看探测的每一步',
    ),
  },
  {
    ...endpoint,
    metrics: 'probe_(http_)?duration_seconds|probe_dns_lookup_time_seconds',
    questions: SLOW_PHASES.map(([name, cause, advice]) => ({
      query: `${phase(name)} > ignoring (phase) (0.45 * sum without (phase) (probe_http_duration_seconds))`,
      values: { usual: `quantile_over_time(0.25, ${phase(name)}[2h])` },
      says: text(
        `The ${name} phase takes {value}, against a usual {usual}.`,
        `${name} 阶段耗时 {value}，平时为 {usual}。`,
      ),
      cause,
      advice,
    })),
  },
  {
    ...endpoint,
    metrics: 'probe_ssl_.*',
    questions: [],
  },
];
