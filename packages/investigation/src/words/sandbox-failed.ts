import type { Pod } from '@dod/cluster';
import { innermost } from './start-failed.ts';
import { clipStart, type Text, text } from './text.ts';

export function rootCause({ node }: Pod, message: string): Text {
  const why = clipStart(
    innermost(message)
      .replace(/^.*?desc = /, '')
      .replace(/ "[0-9a-f]{64}"/g, ''),
    220,
  );
  return text(
    `The pod's sandbox cannot be created${node ? ` on node ${node}` : ''}: ${why}.`,
    `无法${node ? `在节点 ${node} 上` : ''}创建 Pod 沙箱：${why}。`,
  );
}

export const CORRECT_SPEC = text(
  "Correct the pod's runtime class or security context, or set the node up for it",
  '更正 Pod 的 RuntimeClass 或安全上下文，或在节点上提供相应支持',
);
export const CHECK_NODE = text(
  "Check the node's network plugin, its free pod addresses and its container runtime",
  '检查节点的网络插件、可用的 Pod 地址和容器运行时',
);
