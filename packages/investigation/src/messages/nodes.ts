import { type ObjectRef } from '@dod/cluster';
import { composeText, type Text, text } from '@dod/runtime';
import type { NodeFault } from '../checks/node-faults.ts';
import { formatNamesWithMoreCount, truncateError, truncateStart } from './format.ts';

function describeFault({ cause, node, unit, condition }: NodeFault): Text {
  const runtime = unit ? ` ${unit}` : '';
  return {
    'kubelet-down': text(
      `The kubelet on node ${node} is not reporting, so the node is NotReady`,
      `节点 ${node} 的 kubelet 已停止上报，节点处于 NotReady`,
    ),
    'runtime-down': text(
      `The container runtime${runtime} on node ${node} is down, so no container can start there`,
      `节点 ${node} 的容器运行时${runtime} 已停止，容器无法在其上启动`,
    ),
    'kube-proxy-down': text(
      `kube-proxy is not running on node ${node}, so its routes to Services go stale`,
      `节点 ${node} 上的 kube-proxy 未运行，其 Service 转发规则不再更新`,
    ),
    'node-pressure': text(
      `Node ${node} is under ${condition}, so it evicts pods and turns new ones away`,
      `节点 ${node} 处于 ${condition}，会驱逐 Pod 并拒绝新的 Pod`,
    ),
    'node-not-ready': text(`Node ${node} is not ready to run pods`, `节点 ${node} 尚不能运行 Pod`),
  }[cause];
}

export function nodeUnhealthyMessage(fault: NodeFault): Text {
  const description = describeFault(fault);
  const reported = truncateStart(fault.message, 180);
  return composeText(
    (t) => `${t(description)}: "${reported}".`,
    (t) => `${t(description)}：“${reported}”。`,
  );
}

export const adviseRepairNode = ({ cause, node, unit = 'containerd' }: NodeFault): Text =>
  ({
    'kubelet-down': text(
      `Check that ${node} is up and can reach the API server. There, read journalctl -u kubelet and start the kubelet`,
      `确认 ${node} 在线且能访问 API Server，在其上查看 journalctl -u kubelet 并启动 kubelet`,
    ),
    'runtime-down': text(
      `On ${node}, read the runtime's log, as with journalctl -u ${unit}, and start it`,
      `在 ${node} 上查看容器运行时的日志（如 journalctl -u ${unit}）并启动它`,
    ),
    'kube-proxy-down': text(
      `Read the log of kube-proxy on ${node}, and start it`,
      `查看 ${node} 上 kube-proxy 的日志并启动它`,
    ),
    'node-pressure': text(
      `Find what is using up ${node}, free it, and give that workload a limit`,
      `找出耗尽 ${node} 资源的来源，释放资源并为其设置上限`,
    ),
    'node-not-ready': text(
      `Read the conditions of ${node}, and the logs of its kubelet and network plugin`,
      `查看 ${node} 的状况，以及其 kubelet 和网络插件的日志`,
    ),
  })[cause];

export function nodeCannotRouteServicesMessage(
  node: string,
  client: string,
  services: ObjectRef[],
  line: string,
): Text {
  const [names, reported] = [formatNamesWithMoreCount(services, 3), truncateError(line, 130)];
  return text(
    `kube-proxy on node ${node} has probably stopped updating its routes. From there ${client} cannot reach Service ${names}, whose pods are Ready, serve its port and are under no NetworkPolicy: "${reported}".`,
    `节点 ${node} 上的 kube-proxy 可能已停止更新转发规则。该节点上的 ${client} 无法访问 Service ${names}，而其 Pod 均已就绪、监听该端口且不受 NetworkPolicy 限制：“${reported}”。`,
  );
}

export const adviseCheckKubeProxy = (node: string): Text =>
  text(
    `From ${node}, call a pod's own address. If that works where the Service's does not, restart kube-proxy there`,
    `从 ${node} 直接访问 Pod 的地址。若可以访问而 Service 的地址不行，请重启该节点的 kube-proxy`,
  );

export const schedulerDownMessage = (node: string, reported: string | undefined): Text =>
  text(
    `kube-scheduler on node ${node} is not running, so new pods stay Pending with no scheduling event${reported ? `: "${truncateStart(reported, 180)}"` : ''}.`,
    `节点 ${node} 上的 kube-scheduler 未运行，新的 Pod 一直处于 Pending 且没有调度事件${reported ? `：“${truncateStart(reported, 180)}”` : ''}。`,
  );

export const adviseStartScheduler = (node: string): Text =>
  text(
    `Read the log of kube-scheduler on ${node}, and start it. Waiting pods are then placed by themselves`,
    `查看 ${node} 上 kube-scheduler 的日志并启动它，之后等待中的 Pod 会自动被调度`,
  );
