import type { Pod } from '@dod/cluster';
import { clip, type Text, text } from './text.ts';

export function rootCause({ name, node, message = '' }: Pod, count: number): Text {
  const why = clip(message, 220).replace(/\.$/, '');
  return text(
    `Pod ${name} was evicted${node ? ` from node ${node}` : ''}${count > 1 ? `, one of ${count}` : ''}${why && `: ${why}`}.`,
    `Pod ${name} 被${node ? `节点 ${node} ` : ''}驱逐${count > 1 ? `（共 ${count} 个）` : ''}${why && `：${why}`}。`,
  );
}

export const WRITE_LESS = text(
  'Find what fills the disk, and rotate it or move it to a persistent volume; or raise the limit',
  '找出占用磁盘的内容，对其轮转或移到持久卷；或者提高上限',
);
export const REQUEST_ENOUGH = text(
  "Relieve the node's shortage, and give the pod requests that cover what it uses",
  '缓解节点的资源不足，并为 Pod 设置与实际用量相符的资源请求',
);
