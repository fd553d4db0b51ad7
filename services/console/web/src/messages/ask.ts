import { translate } from '../language.ts';

export const askLabels = {
  question: translate('Question', '问题'),
  placeholder: translate('Ask about a cluster, a namespace or a workload', '询问集群、命名空间或工作负载的情况'),
  intro: translate('Ask what is going on', '问问现在的情况'),
  introHint: translate(
    'dod-agent reads the cluster and shows what it read. Asking changes nothing.',
    'dod-agent 会读取集群并给出依据。提问不会做任何变更。',
  ),
  examples: [
    translate('Is anything broken?', '集群有什么问题？'),
    translate('Which pods are not ready?', '哪些 Pod 没有就绪？'),
    translate('Which nodes are not ready?', '哪些节点没有就绪？'),
  ],
  depth: translate('Kind of answer', '回答方式'),
  modes: { ask: translate('Full diagnosis', '完整诊断'), query: translate('Quick answer', '快速回答') },
  everywhere: translate('All clusters', '所有集群'),
  send: translate('Ask', '提问'),
  stop: translate('Stop', '停止'),
  clear: translate('New conversation', '新对话'),
  working: translate('Working…', '处理中…'),
  stopped: translate('Stopped.', '已停止。'),
  cut: translate('The connection ended before the answer did.', '回答完成前连接已断开。'),
  steps: (count: number) => translate(`Steps (${count})`, `步骤（${count}）`),
  sources: (count: number) => translate(`Sources (${count})`, `依据（${count}）`),
  by: { code: translate('Answered by code', '由代码回答'), model: translate('Answered by a model', '由模型回答') },
  status: { partial: translate('Partial answer', '部分回答'), unanswered: translate('Not answered', '未能回答') },
  ungrounded: translate(
    'The model quoted something that was not read. Check before you act on it.',
    '模型引用了未曾读取的内容，请核实后再操作。',
  ),
  silent: (clusters: string) => translate(`No answer came from: ${clusters}`, `以下集群没有回答：${clusters}`),
};
