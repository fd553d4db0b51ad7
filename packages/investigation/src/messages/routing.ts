import type { Ingress, LabelSelector, Labels, NetworkPolicyRule, ObjectRef, Pod } from '@dod/cluster';
import { joinSentences, type Text, text } from '@dod/runtime';
import type { ContainerPort } from '../graph/service-ports.ts';
import type { Advice, ConfigSetting } from '../types/index.ts';
import { didYouMeanMessage, formatEditCommand } from './dependency-failures.ts';
import { formatTruncatedList, truncateEnd } from './format.ts';
import { formatSelector } from './scheduling.ts';

type Route = NonNullable<Ingress['routes']>[number];

const formatEqualities = (selector: LabelSelector): string =>
  selector.map(({ key, values }) => `${key}=${values.join('|')}`).join(',');

export const selectsOtherWorkloadMessage = (service: string, selector: LabelSelector, actual: string): Text =>
  text(
    `Service ${service} has the selector ${formatEqualities(selector)}, which matches the pods of ${actual} in place of its own.`,
    `Service ${service} 的选择器 ${formatEqualities(selector)} 匹配的是 ${actual} 的 Pod，而不是它自己的 Pod。`,
  );

export function selectsNoPodsMessage(
  service: string,
  selector: LabelSelector,
  workload: string | undefined,
  labels: Labels = {},
): Text {
  const wanted = formatEqualities(selector);
  const shared = Object.entries(labels).filter(([key]) => selector.some((term) => term.key === key));
  const had = (shared.length > 0 ? shared : Object.entries(labels).slice(0, 3)).map((pair) => pair.join('=')).join(',');
  return joinSentences(
    text(
      `Service ${service} has no endpoints: its selector ${wanted} matches no pod.`,
      `Service ${service} 没有端点：其选择器 ${wanted} 不匹配任何 Pod。`,
    ),
    workload !== undefined && text(`The pods of ${workload} have ${had}.`, `${workload} 的 Pod 标签是 ${had}。`),
  );
}

export const wrongTargetPortMessage = (service: string, port: number, target: string, served: string[]): Text =>
  text(
    `Service ${service} sends port ${port} to targetPort ${target}, ${served.length > 0 ? `but its pods serve ${served.join(', ')}` : 'which its pods do not serve'}.`,
    `Service ${service} 将端口 ${port} 转发到 targetPort ${target}，但其 Pod ${served.length > 0 ? `监听的是 ${served.join('、')}` : '并未监听该端口'}。`,
  );
export const listensOnLoopbackMessage = (server: string, address: string, service: string): Text =>
  text(
    `${server} listens only on ${address}, so connections through Service ${service} are refused.`,
    `${server} 只监听 ${address}，因此经 Service ${service} 的连接都被拒绝。`,
  );
export const servicePortMismatchMessage = (service: string, ports: number[], wanted: number): Text =>
  text(
    `Service ${service} has port ${ports.join(', ')}, while its clients and its pods both use ${wanted}.`,
    `Service ${service} 的端口是 ${ports.join('、')}，而其客户端和 Pod 使用的都是 ${wanted}。`,
  );
export const wrongProtocolMessage = (service: string, port: number, protocol: string, served: ContainerPort): Text =>
  text(
    `Service ${service} forwards port ${port} over ${protocol}, but its pods serve ${served.port} over ${served.protocol}.`,
    `Service ${service} 以 ${protocol} 转发端口 ${port}，但其 Pod 以 ${served.protocol} 监听 ${served.port}。`,
  );

const formatRoute = ({ host = '', path = '' }: Route): string => host + path || '*';
export const ingressServiceMissingMessage = (ingress: string, route: Route, intended: string | undefined): Text =>
  joinSentences(
    text(
      `Ingress ${ingress} sends ${formatRoute(route)} to Service ${route.service}, which does not exist.`,
      `Ingress ${ingress} 将 ${formatRoute(route)} 转发到不存在的 Service ${route.service}。`,
    ),
    didYouMeanMessage(intended),
  );
export const ingressPortMissingMessage = (ingress: string, route: Route, ports: string[]): Text =>
  text(
    `Ingress ${ingress} sends ${formatRoute(route)} to port ${route.port} of Service ${route.service}, which has only ${ports.join(', ')}.`,
    `Ingress ${ingress} 将 ${formatRoute(route)} 转发到 Service ${route.service} 的端口 ${route.port}，但该 Service 只有端口 ${ports.join('、')}。`,
  );
export const ingressClassMissingMessage = (ingress: string, wanted: string, classes: string[]): Text =>
  joinSentences(
    text(
      `Ingress ${ingress} has no address: its IngressClass ${wanted} does not exist.`,
      `Ingress ${ingress} 没有地址：它的 IngressClass ${wanted} 不存在。`,
    ),
    classes.length > 0
      ? text(`The cluster has ${classes.join(', ')}.`, `集群中有 ${classes.join('、')}。`)
      : text('The cluster has none.', '集群中没有任何 IngressClass。'),
  );

export function networkPolicyBlocksMessage(
  policy: string,
  what: 'ingress' | 'egress' | 'dns',
  client: string,
  service: string,
  port: string | undefined,
): Text {
  if (what === 'dns') {
    return text(
      `NetworkPolicy ${policy} allows ${client} no egress to DNS on port 53, so it cannot resolve ${service}.`,
      `NetworkPolicy ${policy} 不允许 ${client} 访问 53 端口的 DNS，因此它无法解析 ${service}。`,
    );
  }
  const to = port ? `${service}:${port}` : service;
  return text(
    `NetworkPolicy ${policy} blocks ${what} from ${client} to ${to}, and no other policy allows it.`,
    `NetworkPolicy ${policy} 阻止了从 ${client} 到 ${to} 的${what === 'ingress' ? '入站' : '出站'}流量，且没有其他策略放行。`,
  );
}

function formatRule({ peers, ports }: NetworkPolicyRule): string {
  const from = peers.map(({ pods, namespaces, cidr }) =>
    [
      cidr,
      pods && `podSelector ${formatSelector(pods) || '{}'}`,
      namespaces && `namespaceSelector ${formatSelector(namespaces) || '{}'}`,
    ]
      .filter(Boolean)
      .join(' + '),
  );
  const on = ports.map(({ port = '*', endPort, protocol }) => `${port}${endPort ? `-${endPort}` : ''}/${protocol}`);
  return [...from, ...on].join(', ');
}

/** What a policy does allow, beside the labels that the refused pod has under the same keys. */
export function networkPolicyAllowsMessage(rules: NetworkPolicyRule[], { name, labels = {} }: Pod): Text | undefined {
  if (rules.length === 0) return undefined;
  const allowed = truncateEnd(rules.map(formatRule).join('; '), 150);
  const keys = rules.flatMap(({ peers }) => peers.flatMap(({ pods }) => pods?.map(({ key }) => key) ?? []));
  const had = formatTruncatedList(keys.flatMap((key) => (Object.hasOwn(labels, key) ? `${key}=${labels[key]}` : [])));
  return text(
    `It allows only ${allowed}${had && `, and pod ${name} has ${had}`}.`,
    `它只允许 ${allowed}${had && `，而 Pod ${name} 的标签是 ${had}`}。`,
  );
}

export const selectsStrayPodsMessage = (service: string, selector: LabelSelector, stray: string, port: string): Text =>
  text(
    `Service ${service} has the selector ${formatEqualities(selector)}, which also matches the pods of ${stray}. They do not serve port ${port}, so the requests that reach them fail.`,
    `Service ${service} 的选择器 ${formatEqualities(selector)} 同时匹配了 ${stray} 的 Pod。这些 Pod 不监听端口 ${port}，转发给它们的请求都会失败。`,
  );
export const adviseNarrowServiceSelector = (service: ObjectRef): Advice => ({
  action: text(
    "Add a label to the Service's selector that only its own pods have",
    '在 Service 的选择器中加入只有其自身 Pod 才有的标签',
  ),
  kubectl: formatEditCommand(service),
});

export const routeMisdirectedMessage = (gateway: string, route: string, actual: string, intended: string): Text =>
  text(
    `${gateway} sends the route ${route} to ${actual}, in place of ${intended}.`,
    `${gateway} 将路由 ${route} 转发到了 ${actual}，而不是 ${intended}。`,
  );

const adviseEdit =
  (en: string, zh: string) =>
  (object: ObjectRef): Advice => ({ action: text(en, zh), kubectl: formatEditCommand(object) });

export const adviseCorrectServiceSelector = adviseEdit(
  "Make the Service's selector match the labels of its pods",
  '使 Service 的选择器与其 Pod 的标签一致',
);
export const adviseCorrectServicePorts = adviseEdit(
  "Make the Service's ports match what its pods serve",
  '使 Service 的端口配置与其 Pod 监听的一致',
);
export const adviseCorrectIngressRoute = adviseEdit(
  'Point the route at a Service and a port that exist',
  '将路由指向存在的 Service 和端口',
);
export const adviseCorrectIngressClass = adviseEdit(
  'Set ingressClassName to a class that exists, or install the controller of this one',
  '将 ingressClassName 设为已存在的类，或安装该类的控制器',
);
export const adviseAllowTraffic = adviseEdit(
  'Add a rule that allows this traffic, if it is meant to flow',
  '如果该流量是预期的，请添加放行规则',
);
export const adviseCorrectGatewayRoute = (
  gateway: ObjectRef,
  setting: ConfigSetting | undefined,
  intended: string,
): Advice => ({
  action: text(`Point the route back at ${intended}`, `将路由改回 ${intended}`),
  kubectl: formatEditCommand(gateway, setting),
});
