import { truncateText } from '@dod/observations';
import { type Text, text } from '@dod/runtime';

const LISTS_IN_CHINESE = new Map([
  ['its rules', '规则'],
  ['its metric names', '指标名称'],
]);

export const OUT_OF_TIME_MESSAGE = text('time ran out', '已超时');

export const tooManyQueriesMessage = (most: number): Text =>
  text(`an investigation makes at most ${most} queries`, `一次排查最多发出 ${most} 次查询`);

export const prometheusFailedMessage = (names: string[], reason: Text): Text =>
  text(
    `Prometheus did not give ${truncateText(names.join(', '), 200)}: ${truncateText(reason.en, 400)}`,
    `未能从 Prometheus 获取 ${truncateText(names.map((name) => LISTS_IN_CHINESE.get(name) ?? name).join('、'), 200)}：${truncateText(reason['zh-CN'], 400)}`,
  );

export const tooManySeriesMessage = (names: string[], most: number): Text =>
  text(
    `Only the first ${most} series were read of ${truncateText(names.join(', '), 200)}.`,
    `${truncateText(names.join('、'), 200)} 只读取了前 ${most} 条序列。`,
  );

export const analysisFailedMessage = (reason: string): Text =>
  text(`Part of the analysis of metrics failed: ${reason}`, `部分指标分析失败：${reason}`);

export const recordedMetricsInvalidMessage = (path: string, problem: string): Text =>
  text(`The recording's ${path} cannot be used: ${problem}.`, `录制文件中的 ${path} 无法使用：${problem}。`);

export const grafanaNotConfiguredMessage = (alert: string): Text =>
  text(
    `The rule of ${alert} is kept in Grafana. Set grafana.url and grafana.token to have it read.`,
    `${alert} 的规则保存在 Grafana 中。设置 grafana.url 和 grafana.token 后才能读取。`,
  );

export const grafanaFailedMessage = (alert: string, reason: string): Text =>
  text(`Grafana did not give the rule of ${alert}: ${reason}`, `未能从 Grafana 获取 ${alert} 的规则：${reason}`);

export const ruleNotFoundMessage = (alert: string): Text =>
  text(
    `The link of ${alert} holds no query, and no rule has that name. Set prometheus.rules_url to the address of vmalert.`,
    `${alert} 的链接中没有查询，也没有同名规则。请将 prometheus.rules_url 设为 vmalert 的地址。`,
  );

export const noSeriesMessage = (alert: string): Text =>
  text(
    `The expression of ${alert} gives no series with the alert's labels in the configured Prometheus.`,
    `在已配置的 Prometheus 中，${alert} 的表达式没有返回与告警标签相符的序列。`,
  );

export const alertsLeftOutMessage = (names: string[]): Text =>
  text(
    `These alerts were not explained, as there are too many: ${truncateText(names.join(', '), 300)}.`,
    `告警过多，以下告警未作分析：${truncateText(names.join('、'), 300)}。`,
  );
