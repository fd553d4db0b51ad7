import { describeTarget } from '@dod/procedures';
import { composeText, mapText, type Text, text } from '@dod/runtime';
import type { InvestigationScope } from '../types/index.ts';
import type { FindingSeverity } from '../types/report.ts';
import { truncateEnd } from './format.ts';

export function clusterReadFailedMessage(command: string, others: number, reason: Text | null): Text {
  const why = reason === null ? text('time ran out', '已超时') : mapText(reason, (words) => truncateEnd(words, 400));
  return composeText(
    (t) => `Could not read \`${command}\`${others > 0 ? ` and ${others} more` : ''}: ${t(why)}`,
    (t) => `无法读取 \`${command}\`${others > 0 ? `（另有 ${others} 项）` : ''}：${t(why)}`,
  );
}

export function targetNotFoundMessage({ namespace, target }: InvestigationScope): Text {
  if (target?.isSelector)
    return text(`No workload has pods with the labels ${target.name}.`, `没有工作负载的 Pod 带有标签 ${target.name}。`);
  const what = describeTarget(target ? { ...target, namespace } : { kind: 'Namespace', name: namespace ?? '' });
  return text(`${what} was not found in the cluster.`, `集群中未找到 ${what}。`);
}

export const targetNotMeasuredMessage = ({ target }: InvestigationScope): Text =>
  text(
    `No alert or request metric was found for ${target?.name}, and there is no cluster to look in.`,
    `未找到 ${target?.name} 的告警或请求指标，也没有可供查找的集群。`,
  );

export const noCauseFoundMessage = (limitation: string | undefined): Text =>
  limitation === undefined
    ? text('No cause was found in the cluster.', '未在集群中找到原因。')
    : text(`No cause was found. ${limitation}`, `未找到原因。${limitation}`);

export const otherFindingsMessage = (count: number, critical: number): Text =>
  text(
    `${count} more finding${count === 1 ? '' : 's'}${critical > 0 ? `, ${critical} critical` : ''}.`,
    `另有 ${count} 项发现${critical > 0 ? `，其中 ${critical} 项严重` : ''}。`,
  );

export const FINDING_SEVERITY_LABELS: Record<FindingSeverity, Text> = {
  critical: text('critical', '严重'),
  warning: text('warning', '警告'),
  info: text('info', '提示'),
};

export const REPORT_LABELS = {
  summary: text('Summary', '摘要'),
  notDiagnosed: text('Nothing was diagnosed.', '未能进行诊断。'),
  healthy: text('No faults found.', '未发现故障。'),
  incomplete: text(
    'No faults found in what could be read. That does not show that all is well.',
    '在可读取的范围内未发现故障，但这不代表一切正常。',
  ),
  outage: text('nothing is ready', '没有就绪的副本'),
  confidence: text('confidence', '置信度'),
  byModel: text('found by a model', '由模型发现'),
  model: text('What the model did', '模型的调查过程'),
  affects: text('Affects', '影响'),
  advice: text('What to do', '建议'),
  risk: text('Risk', '风险'),
  callPath: text('Call path, to where the trouble starts', '调用路径（直至故障源头）'),
  charts: text('What the metrics showed', '指标情况'),
  runbook: text('Runbook', '处理手册'),
  similar: text('Similar incidents', '相似的历史事件'),
  settling: text('Not fully ready, but too early to call a fault', '尚未完全就绪，但还不足以判定为故障'),
  ruledOut: text('Ruled out', '已排除'),
  logs: text('In the logs', '日志情况'),
  changes: text('What changed', '最近的变更'),
  revision: text('revision', '版本'),
  alertValues: text('What the alert rules measure now', '告警规则的当前值'),
  relatedAlerts: text('Related alerts', '相关告警'),
  limitations: text('This report is partial', '本报告不完整'),
};
