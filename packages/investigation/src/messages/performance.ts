import type { ObjectRef } from '@dod/cluster';
import { joinSentences, type Text, text } from '@dod/runtime';
import type { MetricChange } from '../checks/alert-symptoms.ts';
import { getWorkloadRef } from '../checks/workloads.ts';
import type { Advice, Workload } from '../types/index.ts';
import { adviseWithKubectlDescribe, formatKubectlRef, formatNamesWithMoreCount, truncateEnd } from './format.ts';

const MAX_NAMES = 4;
const MAX_LINE_LENGTH = 160;

const formatNames = (workloads: Workload[]): string =>
  formatNamesWithMoreCount(workloads.map(getWorkloadRef), MAX_NAMES);

export const cpuSaturatedMessage = (container: string, limit: string | undefined, line: string): Text =>
  text(
    `Container ${container} is short of CPU${limit ? ` at its ${limit} limit` : ''}: ${truncateEnd(line, MAX_LINE_LENGTH)}`,
    `容器 ${container} 的 CPU 已饱和${limit ? `（上限 ${limit}）` : ''}：${truncateEnd(line, MAX_LINE_LENGTH)}`,
  );

export function serviceLatencyMessage(name: string, figure: MetricChange | undefined, callers: Workload[]): Text {
  const rise = figure ? ` (${Math.round(figure.before)} ms → ${Math.round(figure.after)} ms)` : '';
  return joinSentences(
    text(
      `The slowness begins at ${name}${rise}, with no alert on its CPU, which points to delay on its network path.`,
      `变慢始于 ${name}${rise}，且没有 CPU 告警，表明其网络链路存在延迟。`,
    ),
    callers.length > 0 && text(`Waiting on it: ${formatNames(callers)}.`, `受其拖累：${formatNames(callers)}。`),
  );
}

export const nodeLatencyMessage = (node: string, victims: Workload[]): Text =>
  text(
    `Traffic to and from node ${node} is delayed: ${formatNames(victims)} run on it and are slow, and no one service accounts for them.`,
    `进出节点 ${node} 的流量存在延迟：运行在其上的 ${formatNames(victims)} 都变慢，且无法归因于某一个服务。`,
  );
export const nodeLinkSlowMessage = (node: string, line: string): Text =>
  text(
    `Traffic to and from node ${node} is delayed: ${truncateEnd(line, MAX_LINE_LENGTH)}`,
    `进出节点 ${node} 的流量存在延迟：${truncateEnd(line, MAX_LINE_LENGTH)}`,
  );
export const nodeLosesPacketsMessage = (node: string, line: string): Text =>
  text(
    `Node ${node} is losing packets: ${truncateEnd(line, MAX_LINE_LENGTH)}`,
    `节点 ${node} 正在丢包：${truncateEnd(line, MAX_LINE_LENGTH)}`,
  );
export const errorsOriginateInServiceMessage = (name: string, callers: Workload[], line: string): Text =>
  text(
    `The errors of ${formatNames(callers)} begin at ${name}: ${truncateEnd(line, MAX_LINE_LENGTH)}`,
    `${formatNames(callers)} 的错误始于 ${name}：${truncateEnd(line, MAX_LINE_LENGTH)}`,
  );

export const adviseRelieveCpu = (workload: ObjectRef): Advice => ({
  action: text(
    'Find what is using the CPU. If it is real load, raise the limit or add replicas',
    '查明 CPU 的消耗来源；若是真实负载，请提高上限或增加副本',
  ),
  kubectl: `top pods --containers -n ${workload.namespace}`,
});
export const adviseTraceLatency = (workload: ObjectRef): Advice => ({
  action: text(
    'Compare round trips to its pods with those to their neighbours, and check its sidecar and what it calls outside the cluster',
    '对比到其 Pod 与相邻 Pod 的往返时延，并检查其边车以及它调用的集群外服务',
  ),
  kubectl: `describe ${formatKubectlRef(workload)}`,
});
export const adviseReadLogs = (workload: ObjectRef): Advice => ({
  action: text('Read its log', '查看其日志'),
  kubectl: `logs ${formatKubectlRef(workload)}`,
});
export const adviseCheckNodeNetwork = (node: ObjectRef): Advice[] => [
  adviseWithKubectlDescribe(
    text("Check the node's interface, its queueing rules and its link", '检查该节点的网卡、队列规则和链路'),
    node,
  ),
  {
    action: text('Move its pods elsewhere meanwhile', '期间将其上的 Pod 迁走'),
    kubectl: `drain ${node.name} --ignore-daemonsets`,
    risk: text('Evicts every pod on the node', '会驱逐该节点上的所有 Pod'),
  },
];
