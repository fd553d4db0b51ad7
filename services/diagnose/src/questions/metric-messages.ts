import type { CurrentValues } from '@dod/metrics';
import { METRIC_LABELS, type QuestionMetric } from '@dod/questions';
import { composeText, type Text, text } from '@dod/runtime';

const MEASURED: Record<CurrentValues['of'], Text> = {
  hosts: text('hosts', '按主机统计'),
  filesystems: text("hosts' file systems", '按主机的文件系统统计'),
  volumes: text('persistent volumes', '按持久卷统计'),
  pods: text('containers', '按容器统计'),
  services: text('by service', '按服务统计'),
};
const USAGE_SOURCES = text(
  'cAdvisor for pods, and node_exporter for nodes',
  'Pod 需要 cAdvisor，节点需要 node_exporter',
);
const NEEDED: Record<QuestionMetric, Text> = {
  cpu: USAGE_SOURCES,
  memory: USAGE_SOURCES,
  disk: text("node_exporter or the kubelet's volume metrics", 'node_exporter 或 kubelet 的卷指标'),
  latency: text('request metrics with recent traffic', '近期有流量的请求指标'),
  errors: text('request metrics with recent traffic', '近期有流量的请求指标'),
  traffic: text('request metrics', '请求指标'),
};

const describeMetrics = (metrics: QuestionMetric[], where: string): Text =>
  composeText(
    (t) => `${metrics.map((one) => t(METRIC_LABELS[one])).join(', ')} in ${where || 'the cluster'}`,
    (t) =>
      `${where ? `${where} ` : '集群'}的${metrics.map((one) => t(METRIC_LABELS[one]).replace(/^\w/, ' $&')).join('、')}`,
  );

export const metricHeading = (
  metric: QuestionMetric,
  where: string,
  of: CurrentValues['of'],
  total: Text | undefined,
): Text =>
  composeText(
    (t) => `${t(describeMetrics([metric], where))} now (${t(MEASURED[of])}):${total ? ` ${t(total)}` : ''}`,
    (t) => `当前${where && ' '}${t(describeMetrics([metric], where))}（${t(MEASURED[of])}）：${total ? t(total) : ''}`,
  );

export const rankingMessage = (count: number, isAscending: boolean): Text =>
  isAscending
    ? text(`The ${count} lowest:`, `最低的 ${count} 个：`)
    : text(`The ${count} highest:`, `最高的 ${count} 个：`);

export const coresMessage = (count: string): Text =>
  text(`${count} ${count === '1' ? 'core' : 'cores'}`, `${count} 核`);

export const shareMessage = (share: Text, used: Text, capacity: Text, isLimit: boolean): Text =>
  composeText(
    (t) =>
      isLimit
        ? `${t(used)} (${t(share)} of its limit of ${t(capacity)})`
        : `${t(share)} (${t(used)} of ${t(capacity)})`,
    (t) =>
      isLimit
        ? `${t(used)}（上限 ${t(capacity)} 的 ${t(share)}）`
        : `${t(share)}（已用 ${t(used)}，共 ${t(capacity)}）`,
  );

export const noPrometheusMessage = (metrics: QuestionMetric[], where: string): Text =>
  composeText(
    (t) =>
      `${t(describeMetrics(metrics, where))}: that takes a Prometheus, and none is configured. See \`prometheus\` in the configuration.`,
    (t) => `${t(describeMetrics(metrics, where))}：需要 Prometheus，但尚未配置。请参见配置中的 \`prometheus\`。`,
  );

export const notMeasuredMessage = (metric: QuestionMetric, where: string, by: string | undefined): Text =>
  composeText(
    (t) =>
      `${t(describeMetrics([metric], where))}${by ? `, by ${by.toLowerCase()}` : ''}: I got no value from Prometheus. It takes ${t(NEEDED[metric])}.`,
    (t) =>
      `${t(describeMetrics([metric], where))}${by ? `（按 ${by}）` : ''}：没有从 Prometheus 得到数据。所需数据来源：${t(NEEDED[metric])}。`,
  );
