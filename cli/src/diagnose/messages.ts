import { composeText, type Text, text } from '@dod/runtime';

/** Why `dod diagnose` turns its arguments down. */
export const diagnoseRefusals = {
  noCluster: (name: string, known: string) =>
    text(`There is no cluster "${name}". The configuration has ${known}.`, `没有集群 "${name}"。配置中有 ${known}。`),
  noClusters: (name: string) =>
    text(
      `There is no cluster "${name}". Give a configuration that lists it with --config.`,
      `没有集群 "${name}"。请用 --config 指定包含它的配置。`,
    ),
  peerCluster: (name: string) =>
    text(
      `The cluster ${name} has a dod-agent of its own. Use dod ask --cluster ${name}.`,
      `集群 ${name} 有自己的 dod-agent。请使用 dod ask --cluster ${name}。`,
    ),
  invalidTarget: (given: string, kinds: string) =>
    text(
      `"${given}" is not KIND/NAME. The kinds are ${kinds}, and the cluster's custom kinds.`,
      `"${given}" 不是 KIND/NAME 格式。可用的类型有 ${kinds}，以及集群中的自定义类型。`,
    ),
  namespaceNeeded: (target?: string) =>
    text(`Give the namespace of ${target} with -n, in place of -A.`, `请用 -n 指定 ${target} 的命名空间，而不是 -A。`),
  invalidNamespace: (name: string) =>
    text(`"${name}" is not the name of a namespace.`, `"${name}" 不是有效的命名空间名称。`),
  invalidSelector: (given: string) =>
    text(`"${given}" is not a label selector, such as app=cart.`, `"${given}" 不是有效的标签选择器，例如 app=cart。`),
  targetAndSelector: text('Give a name or -l, and not both.', '名称和 -l 只能指定其一。'),
  noRules: text(
    'There is no cluster, and this Prometheus does not list its alerts. Name the service to diagnose.',
    '没有集群，且该 Prometheus 不提供告警列表。请指定要诊断的服务。',
  ),
  modelNeeded: text(
    '--model-only needs a --config that has `models`, and no --no-model.',
    '--model-only 需要含有 `models` 的 --config，且不能与 --no-model 同用。',
  ),
};

/** Says what was read, so that nobody takes a report on the wrong cluster or namespace for an answer. */
export const diagnosisScopeMessages = {
  context: (name: string) => text(`Context ${name}`, `上下文 ${name}`),
  noContext: text('No usable context', '没有可用的上下文'),
  gateway: (name: string) => text(`Cluster ${name}`, `集群 ${name}`),
  recording: text('Recording', '录制文件'),
  prometheus: text('Prometheus, with no cluster', 'Prometheus（无集群）'),
  heading: (source: Text, namespaces: string[], pointsToAll: boolean) =>
    composeText(
      (t) =>
        `${t(source)}, ${namespaces.length > 0 ? `namespace ${namespaces.join(', ')}` : 'all namespaces'}.${pointsToAll ? ' Use -A to read all namespaces.' : ''}`,
      (t) =>
        `${t(source)}，${namespaces.length > 0 ? `命名空间 ${namespaces.join('、')}` : '所有命名空间'}。${pointsToAll ? '使用 -A 可读取所有命名空间。' : ''}`,
    ),
};
