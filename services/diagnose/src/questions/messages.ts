import { describeListFilter, type QuestionQuery } from '@dod/questions';
import { composeText, joinSentences, type Text, text } from '@dod/runtime';

export const NO_KNOWLEDGE_MATCH_MESSAGE = text('Nothing in the knowledge base matches.', '知识库中没有相符的内容。');

export const NEEDS_MODEL_MESSAGE = text(
  `Open questions need a model. None is configured: see \`models\` in the configuration.\nWithout one I can answer: "what is wrong in NAMESPACE?", "why is WORKLOAD crashing?", "how do I fix it?", "which pods are not ready?", "top pods by memory", "what is open?"`,
  `开放式问题需要模型。尚未配置模型，请参见配置中的 \`models\`。\n没有模型时可以这样问：“NAMESPACE 有什么问题？”“为什么 WORKLOAD 崩溃？”“怎么修复？”“哪些 pod 没有就绪？”“集群的 CPU 使用率是多少？”`,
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

export const FRESH_LOOK_MESSAGE = text(
  'That is from the record. A look at the cluster just now, without the alerts, gave this:',
  '以上内容来自记录。刚才不参考告警重新查看集群，结果如下：',
);

export const NOT_FOUND_IN_METRICS_MESSAGE = text(
  'I found no fault there in the metrics. There is no cluster to read, so I could not check names, pods or logs.',
  '在指标中未发现该处有故障。没有可读取的集群，因此无法核对名称、Pod 或日志。',
);

export const NEEDS_SERVER_MESSAGE = text(
  'That is about incidents or the rota, which only a running dod-agent knows. Start dod up, or set DOD_URL and DOD_TOKEN.',
  '这个问题涉及事件或值班表，只有运行中的 dod-agent 才能回答。请启动 dod up，或设置 DOD_URL 和 DOD_TOKEN。',
);

export function reportHeading(intent: QuestionQuery['intent'], what: string, cluster: string): Text {
  const en = `${what || 'all namespaces'}${cluster && ` on ${cluster}`}`;
  const zh = `${what || '所有命名空间'}${cluster && `（集群 ${cluster}）`}`;
  if (intent === 'fix') return text(`How to fix ${en}:`, `${zh} 的修复建议：`);
  if (intent === 'impact') return text(`What the faults in ${en} affect:`, `${zh} 的故障影响：`);
  if (intent === 'changes') return text(`Recent changes in ${en}:`, `${zh} 最近的变更：`);
  return text(`Diagnosis of ${en}:`, `${zh} 的诊断结果：`);
}

export const aboutHeading = (what: string): Text => text(`About ${what}:`, `关于 ${what}：`);

export const lookingAtMessage = (what: string): Text =>
  text(`Looking at ${what || 'the cluster'}`, `正在查看 ${what || '集群'}`);

export const listFailedMessage = (command: string, reason: Text): Text =>
  text(`Could not read \`kubectl ${command}\`: ${reason.en}`, `无法读取 \`kubectl ${command}\`：${reason['zh-CN']}`);

export const labelsUnreadMessage = (selector: string): Text =>
  text(
    `I could not read the labels, so I cannot tell what matches ${selector}.`,
    `无法读取标签，因此无法判断哪些对象符合 ${selector}。`,
  );

/** `where` is empty for all namespaces, and undefined for a kind that is in none. */
export function listHeading(query: QuestionQuery, count: number, total: number, where: string | undefined): Text {
  const { kind = 'Pod', selector } = query;
  const noun = `${kind.toLowerCase()}${total === 1 ? '' : 's'}${selector ? ` with ${selector}` : ''}`;
  const name = `${selector ? `符合 ${selector} 的` : ''} ${kind}`;
  const [en, zh] =
    where === undefined ? ['', ''] : [` in ${where || 'all namespaces'}`, where ? `${where} 中` : '所有命名空间中'];
  const filter = describeListFilter(query);
  if (!filter) return text(`${total} ${noun}${en}.`, `${zh}共有 ${total} 个${name}。`);
  return composeText(
    (t) => `${t(filter)}: ${count} of ${total} ${noun}${en}.`,
    (t) => `${zh}共 ${total} 个${name}，其中 ${count} 个${t(filter)}。`,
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
export const FIXES_NEED_SERVER_MESSAGE = text(
  'No fix is offered, because a plan needs a running dod-agent. Nothing was changed.',
  '未提供修复方案：方案需要运行中的 dod-agent。没有做任何变更。',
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
