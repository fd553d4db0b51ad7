import type { LabelSelector, Node, PodAffinityTerm, PodSpec, Taint } from '@dod/cluster';
import { composeText, type Text, text } from '@dod/runtime';
import { formatTruncatedList, truncateEnd } from './format.ts';

export const formatSelector = (selector: LabelSelector): string =>
  formatTruncatedList(
    selector.map(({ key, operator, values }) =>
      operator === 'In' && values.length === 1
        ? `${key}=${values[0]}`
        : `${key} ${operator}${values.length > 0 ? ` (${values.join(', ')})` : ''}`,
    ),
  );

const formatNodes = (nodes: Node[]): string => formatTruncatedList(nodes.map(({ name }) => name));
const formatTerms = (terms: PodAffinityTerm[] = []): string =>
  formatTruncatedList(terms.map(({ selector, topologyKey }) => `${formatSelector(selector)} @ ${topologyKey}`));

/** A clause, with its specifics in brackets where they are known. */
const detailed = (en: string, zh: string, detail: string): Text =>
  detail ? text(`${en} (${detail})`, `${zh}（${detail}）`) : text(en, zh);

export const unschedulableMessage = (why: Text, reported: string | undefined): Text =>
  composeText(
    (t) =>
      `The pod cannot be scheduled: ${t(why)}${reported ? `; the scheduler says "${truncateEnd(reported, 160)}"` : ''}.`,
    (t) => `Pod 无法调度：${t(why)}${reported ? `；调度器报告“${truncateEnd(reported, 160)}”` : ''}。`,
  );

export interface ContainerResourceRequest {
  resource: string;
  container: string | undefined;
  amount: string | undefined;
}

export function resourceShortageMessage(
  { resource, container, amount }: ContainerResourceRequest,
  largest: string | undefined,
  others: ContainerResourceRequest[],
): Text {
  const more = formatTruncatedList(others.map((one) => `${one.resource}${one.amount ? ` (${one.amount})` : ''}`));
  const also = more ? text(`; also short: ${more}`, `；同样不足的还有 ${more}`) : text('', '');
  if (!amount)
    return text(`no node has enough ${resource} left${also.en}`, `没有节点剩余足够的 ${resource}${also['zh-CN']}`);
  return composeText(
    (t) =>
      `container ${container} requests ${amount} of ${resource}, and no node has enough free${largest ? ` (the largest has ${largest} in all)` : ''}${t(also)}`,
    (t) =>
      `容器 ${container} 请求 ${amount} 的 ${resource}，没有节点剩余足够的资源${largest ? `（最大的节点共有 ${largest}）` : ''}${t(also)}`,
  );
}

export function noNodeAcceptsMessage(selector: Record<string, string> = {}): Text {
  const wanted = formatTruncatedList(Object.entries(selector).map((pair) => pair.join('=')));
  return detailed('no node accepts it', '没有节点接受它', wanted && `nodeSelector ${wanted}`);
}
export const READ_SCHEDULER_REASON_ADVICE = text(
  'Provide what the scheduler says is lacking, or stop the pod from asking for it',
  '补足调度器报告缺少的条件，或让 Pod 不再要求它',
);

export const nodeSelectorUnmetMessage = (labels: [string, string][]): Text => {
  const wanted = formatTruncatedList(labels.map((pair) => pair.join('=')));
  return text(`no usable node matches its nodeSelector ${wanted}`, `没有可用节点匹配其 nodeSelector ${wanted}`);
};

export const nodeAffinityUnmetMessage = (terms: LabelSelector[] = []): Text =>
  detailed(
    'no node matches its required node affinity',
    '没有节点满足其必需的节点亲和性',
    truncateEnd(terms.map(formatSelector).join(' | '), 120),
  );

export const VOLUME_AFFINITY_UNMET_MESSAGE = text(
  'the node affinity of its PersistentVolume allows none of the nodes that could run it',
  '其 PersistentVolume 的节点亲和性排除了所有可运行它的节点',
);

export const nodesCordonedMessage = (nodes: Node[]): Text =>
  detailed('every node that could run it is cordoned', '可运行它的节点均已被封锁', formatNodes(nodes));

export function nodesTaintedMessage(nodes: Node[], taints: Taint[]): Text {
  if (taints.length === 0) return text('it does not tolerate a taint of the nodes', '它不容忍节点上的污点');
  const named = formatTruncatedList(
    taints.map(({ key, value, effect }) => `${key}${value ? `=${value}` : ''}:${effect}`),
  );
  return text(
    `it does not tolerate the taint ${named} on ${formatNodes(nodes)}`,
    `它不容忍 ${formatNodes(nodes)} 上的污点 ${named}`,
  );
}

export const hostPortTakenMessage = (ports: string[]): Text =>
  detailed(
    'its hostPort is taken on every node that could run it',
    '其 hostPort 在所有可运行它的节点上均已被占用',
    formatTruncatedList(ports),
  );

export const topologySpreadUnmetMessage = (rules: PodSpec['spread'] = []): Text =>
  detailed(
    'no node satisfies its topology spread constraint',
    '没有节点满足其拓扑分布约束',
    formatTruncatedList(rules.map(({ topologyKey, maxSkew }) => `${topologyKey}, maxSkew ${maxSkew}`)),
  );

export const antiAffinityUnmetMessage = (terms: PodAffinityTerm[] | undefined): Text =>
  detailed(
    'required pod anti-affinity rules out every node that could run it',
    '必需的 Pod 反亲和性排除了所有可运行它的节点',
    formatTerms(terms),
  );

export const podAffinityUnmetMessage = (terms: PodAffinityTerm[] | undefined): Text =>
  detailed(
    'no node has the pods that its pod affinity requires',
    '没有节点运行其 Pod 亲和性所要求的 Pod',
    formatTerms(terms),
  );

export const schedulingGatedMessage = (pod: string, gates: string[]): Text =>
  text(
    `Pod ${pod} is never offered to the scheduler, because its scheduling gate ${formatTruncatedList(gates)} has not been removed.`,
    `Pod ${pod} 的调度门控 ${formatTruncatedList(gates)} 尚未移除，因此不会被调度。`,
  );

export const ignoredBySchedulerMessage = (pod: string, scheduler: string | undefined): Text =>
  text(
    `Pod ${pod} stays Pending: ${scheduler ? `its scheduler, ${scheduler},` : 'the scheduler that it names'} has neither placed it nor refused it.`,
    `Pod ${pod} 一直处于 Pending：其指定的调度器${scheduler ? ` ${scheduler} ` : ''}既未调度也未拒绝它。`,
  );

export const adviseFreeNodeResource = (resource: string): Text =>
  text(
    `Request less ${resource}, free some on a node, or add a node that has it`,
    `降低 ${resource} 请求、释放节点上的资源，或增加具备该资源的节点`,
  );
export const MATCH_NODE_LABELS_ADVICE = text(
  'Correct the labels that the pod asks for, or label the nodes that are meant to run it',
  '更正 Pod 要求的节点标签，或为应运行它的节点加上标签',
);
export const ADD_NODE_FOR_VOLUME_ADVICE = text(
  "Make a node available where the volume is, or correct the volume's node affinity",
  '在卷所在的位置提供可用节点，或更正卷的节点亲和性',
);
export const UNCORDON_ADVICE = text(
  'Find out why the node was cordoned, and uncordon it if that is over',
  '确认节点被封锁的原因，若已结束则解除封锁',
);
export const UNCORDON_RISK = text(
  'Any pod may then land on a node that someone took out of service, perhaps for maintenance',
  '该节点可能正因维护而停用，解除后任何 Pod 都可能被调度上去',
);
export const TOLERATE_TAINT_ADVICE = text(
  'Add a toleration if the pod belongs on these nodes, or remove the taint if it is a mistake',
  '若 Pod 应在这些节点上运行则添加容忍；若污点有误则将其移除',
);
export const FREE_HOST_PORT_ADVICE = text(
  'Drop or change the hostPort, or run no more of these pods than there are nodes',
  '去掉或更换 hostPort，或使副本数不超过节点数',
);
export const RELAX_PLACEMENT_ADVICE = text(
  'Make the rule a preference, or provide nodes that satisfy it',
  '将该规则改为软性偏好，或提供满足它的节点',
);
export const REMOVE_SCHEDULING_GATE_ADVICE = text(
  'Check the controller that should remove the gate, or take the gate out of the spec',
  '检查应移除该门控的控制器，或从配置中去掉该门控',
);
export const CHECK_SCHEDULER_ADVICE = text(
  "Check the pod's schedulerName, and that a scheduler of that name is running",
  '检查 Pod 的 schedulerName，并确认同名调度器正在运行',
);
