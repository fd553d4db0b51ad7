import { API_NAMES_BY_KIND } from '@dod/cluster';
import { composeText, joinSentences, type Text, text } from '@dod/runtime';
import type { ResourceListFilter, ResourceListQuery } from './parse-question.ts';

export const NO_KNOWLEDGE_MATCH_MESSAGE = text('Nothing in the knowledge base matches.', '知识库中没有相符的内容。');

export const NEEDS_MODEL_MESSAGE = text(
  `Open questions need a model. None is configured: see \`models\` in the configuration.\nWithout one I can answer: "what is wrong in NAMESPACE?", "why is WORKLOAD crashing?", "which pods are not ready?"`,
  `开放式问题需要模型。尚未配置模型，请参见配置中的 \`models\`。\n没有模型时可以这样问：“NAMESPACE 有什么问题？”“为什么 WORKLOAD 崩溃？”“哪些 pod 没有就绪？”`,
);

export const modelFailedMessage = (why: string): Text => text(why, `模型没有给出完整的回答。${why}`);

export const STOPPED_EARLY_MESSAGE = text(
  'The model was stopped at its limit, so the answer may be incomplete.',
  '模型已达到上限而被中止，回答可能不完整。',
);

export const spansLeftOutMessage = (count: number): Text =>
  text(
    `Left out of the model's answer: ${count} of its quotes and commands, which were not read or may change something. Do not rely on what it says of them.`,
    `模型的回答中有 ${count} 处引文或命令未曾读到或可能造成变更，已被略去。请勿依赖与之相关的说法。`,
  );

export const NOTHING_READ_MESSAGE = text(
  'The model read nothing from your systems for this answer, and changed nothing.',
  '模型给出此回答时未读取你的系统中的任何内容，也没有做任何变更。',
);

export const RULE_ANSWER_FOLLOWS_MESSAGE = text('What follows is from code alone.', '以下内容仅由代码得出。');

export const DIAGNOSIS_INSTEAD_MESSAGE = text(
  'That question needs a model. Here is the diagnosis of what it names.',
  '这个问题需要模型才能回答。以下是对其中所提对象的诊断。',
);

export const diagnosisHeading = (what: string, cluster: string): Text =>
  text(
    `Diagnosis of ${what || 'all namespaces'}${cluster && ` on ${cluster}`}:`,
    `${what || '所有命名空间'}${cluster && `（集群 ${cluster}）`} 的诊断结果：`,
  );

export const lookingAtMessage = (what: string): Text =>
  text(`Looking at ${what || 'the cluster'}`, `正在查看 ${what || '集群'}`);

export const nothingNamedMessage = (name: string, namespace: string | undefined): Text =>
  text(
    `I found no namespace, workload, Service, pod or node named "${name}"${namespace ? ` in ${namespace}` : ''}.`,
    `${namespace ? `在 ${namespace} 中` : ''}没有找到名为“${name}”的命名空间、工作负载、Service、Pod 或节点。`,
  );

export const ambiguousNameMessage = (name: string, namespaces: string[]): Text => {
  const some = namespaces.slice(0, 10).join(', ');
  return text(
    `There is a "${name}" in ${namespaces.length} namespaces: ${some}. Say which, as in ${namespaces[0]}/${name}.`,
    `有 ${namespaces.length} 个命名空间包含“${name}”：${some}。请指明其中一个，例如 ${namespaces[0]}/${name}。`,
  );
};

export const listFailedMessage = (command: string, reason: string): Text =>
  text(`Could not read \`kubectl ${command}\`: ${reason}`, `无法读取 \`kubectl ${command}\`：${reason}`);

const FILTERS: Record<Exclude<ResourceListFilter, 'all'>, Text> = {
  ready: text('Ready', '已就绪'),
  unready: text('Not ready', '未就绪'),
  pending: text('Pending', '处于 Pending'),
  restarting: text('Restarted at least once', '重启过'),
};

export function listHeading({ kind, filter }: ResourceListQuery, count: number, total: number, where: string): Text {
  const noun = total === 1 ? kind.toLowerCase() : API_NAMES_BY_KIND[kind].plural;
  const [en, zh] = where ? [` in ${where}`, `${where} 中`] : ['', ''];
  if (filter === 'all') return text(`${total} ${noun}${en}.`, `${zh}共有 ${total} 个 ${kind}。`);
  return composeText(
    (t) => `${t(FILTERS[filter])}: ${count} of ${total} ${noun}${en}.`,
    (t) => `${zh}共 ${total} 个 ${kind}，其中 ${count} 个${t(FILTERS[filter])}。`,
  );
}

export const moreRowsMessage = (count: number): Text => text(`and ${count} more`, `另有 ${count} 项`);

export const ANSWER_TRUNCATED_MESSAGE = text(
  '[The rest was cut: ask about less at once.]',
  '[其余内容已截断，请缩小提问范围。]',
);

export const askingClusterMessage = (cluster: string): Text =>
  text(`Asking the cluster ${cluster}`, `正在询问集群 ${cluster}`);

export const clustersDidNotAnswerMessage = (names: string[], asked: number): Text =>
  text(
    `No answer from ${names.length} of ${asked} clusters: ${names.join(', ')}.`,
    `${asked} 个集群中有 ${names.length} 个没有应答：${names.join('、')}。`,
  );

export const clustersNotAskedMessage = (names: string[]): Text =>
  text(`Not asked: ${names.join(', ')}.`, `未询问：${names.join('、')}。`);

export const ASKING_ALL_CLUSTERS_MESSAGE = text(
  'No model chose among the clusters, so all were asked.',
  '没有模型来选择集群，因此询问了所有集群。',
);

export const FIXES_ARE_OFF_MESSAGE = text(
  'No fix is offered, because remediation.on_request is off in the configuration.',
  '未提供修复方案：配置中的 remediation.on_request 未开启。',
);
export const FIXES_ARE_LOCAL_MESSAGE = text(
  'No fix is offered: ask about one cluster, at the dod-agent that runs its fixes.',
  '未提供修复方案：请向负责该集群的 dod-agent 单独提问。',
);
export const NO_SAFE_FIX_MESSAGE = text(
  'No fix is offered, because no fault with a safe fix was found.',
  '未提供修复方案：没有发现可以安全修复的故障。',
);
export const SEVERAL_FAULTS_MESSAGE = text(
  'Several of these faults have a fix. Name one, as in "fix NAMESPACE/NAME".',
  '有多个故障可以修复。请指定一个，例如“修复 NAMESPACE/NAME”。',
);
export const noFixOfferedMessage = (why: Text): Text =>
  joinSentences(text('No fix is offered.', '未提供修复方案。'), why);
export const noPendingPlanMessage = (id: string, why: string): Text =>
  text(
    `${id} is about this fault, and has no plan to approve now.${why && ` ${why}`} See: dod show ${id}`,
    `${id} 正在处理此故障，目前没有待批准的方案。${why} 查看：dod show ${id}`,
  );
export const fixOfferedMessage = (
  id: string,
  planId: string,
  fix: string,
  { riskLevel, requiredRole }: { riskLevel: string; requiredRole: string | null },
): Text =>
  text(
    `Proposed in ${id}, at ${riskLevel} risk: ${fix}. Nothing has been changed.\nAn ${requiredRole} can approve it on its card, or with: dod approve ${id} --plan ${planId}`,
    `已在 ${id} 中提出方案（风险：${riskLevel}）：${fix}。尚未做任何变更。\n${requiredRole} 可在卡片上批准，或运行：dod approve ${id} --plan ${planId}`,
  );

export const openIncidentsHeading = (count: number, narrowed: string): Text =>
  text(
    `Open incidents${narrowed && ` (${narrowed})`}: ${count || 'none'}`,
    `未结束的事件${narrowed && `（${narrowed}）`}：${count} 个`,
  );

const clusterList = (names: string[]): Text =>
  text(`The clusters are: ${names.join(', ')}.`, `现有集群：${names.join('、')}。`);
export const noSuchClusterMessage = (name: string, names: string[]): Text =>
  joinSentences(text(`There is no cluster "${name}".`, `没有名为“${name}”的集群。`), clusterList(names));
const SAY_WHICH_CLUSTER = text(
  'Say which one cluster the question is about, or ask across them all.',
  '请指明问题针对哪一个集群，或向所有集群提问。',
);
export const ambiguousClusterMessage = (names: string[]): Text => joinSentences(SAY_WHICH_CLUSTER, clusterList(names));
export const invalidNamespaceMessage = (name: string): Text =>
  text(`"${name}" is not the name of a namespace.`, `“${name}”不是有效的命名空间名称。`);
export const invalidTargetMessage = (path: string): Text =>
  text(
    `${path} is not NAMESPACE/NAME, NAMESPACE/KIND/NAME or node/NAME.`,
    `${path} 不符合 NAMESPACE/NAME、NAMESPACE/KIND/NAME 或 node/NAME 的格式。`,
  );
