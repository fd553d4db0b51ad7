import { type Text, text } from '@dod/runtime';
export const NO_SUBJECT_MESSAGE = text(
  'The alert names no Kubernetes workload or node, so there was nothing to look up in a cluster.',
  '告警未指明任何 Kubernetes 工作负载或节点，因此没有可在集群中查询的对象。',
);

export const NO_CLUSTER_MESSAGE = text(
  'No cluster is configured. Set KUBECONFIG, or run in a pod with a service account.',
  '未配置集群。请设置 KUBECONFIG，或在带有服务账号的 Pod 中运行。',
);

export const UNNAMED_CLUSTER_MESSAGE = text(
  'The alert has no cluster label, so it could come from any entry of `clusters`. Add the label, or an entry with no context.',
  '告警没有 cluster 标签，无法确定它来自 `clusters` 中的哪个集群。请添加该标签，或添加一个不带 context 的条目。',
);
export const INVALID_SUBJECT_MESSAGE = text(
  'The subject is not the name of a Kubernetes object.',
  '诊断对象不是有效的 Kubernetes 对象名称。',
);

export const unknownClusterMessage = (name: string): Text =>
  text(
    `The alert comes from the cluster "${name}", which is not configured. Add it to \`clusters\` to have it diagnosed.`,
    `告警来自未配置的集群“${name}”。将它添加到 \`clusters\` 后才能诊断。`,
  );

export const serviceNotMatchedMessage = (name: string): Text =>
  text(
    `The alert names no Kubernetes workload or node, and its service "${name}" could not be matched to exactly one Service. Add a namespace label.`,
    `告警未指明任何 Kubernetes 工作负载或节点，且其服务“${name}”无法对应到唯一的 Service。请添加 namespace 标签。`,
  );

export const peerDidNotAnswerMessage = (name: string, reason: Text): Text =>
  text(`The cluster ${name} did not answer: ${reason.en}.`, `集群 ${name} 没有应答：${reason['zh-CN']}。`);

export const REVISION_ABANDONED_MESSAGE = text(
  "The model's look was given up, as its time ran out or the incident moved on. The report from code stands.",
  '模型的调查因超时或事件状态已变化而终止，以代码生成的报告为准。',
);

export const REVISION_LEFT_TO_PARENT_MESSAGE = text(
  "The model's look was left to the incident that this one is linked under.",
  '本事件已关联到另一事件，模型的调查由该事件进行。',
);

export const NO_BETTER_FINDING_MESSAGE = text(
  'The model found nothing surer than the report from code.',
  '模型未找到比代码生成的报告更确定的原因。',
);
export const AGENT_NOT_CONFIGURED_MESSAGE = text(
  'The diagnose service is not configured with the agent, a model and this cluster.',
  'diagnose 服务未配置 agent、模型或此集群。',
);
