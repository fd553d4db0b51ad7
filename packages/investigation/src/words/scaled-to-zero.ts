import { type Text, text } from './text.ts';

export const rootCause = (what: string, service: string | undefined): Text =>
  text(
    `${what} is scaled to 0 replicas, so ${service ? `Service ${service} has no pods to send requests to` : 'it runs no pods'}.`,
    `${what} 的副本数被缩为 0，因此${service ? ` Service ${service} 没有可转发请求的 Pod` : '没有运行任何 Pod'}。`,
  );

export const scaleUp = (what: string, replicas: number): Text =>
  text(`Scale ${what} up to ${replicas}`, `将 ${what} 扩容到 ${replicas} 个副本`);

export const MAY_BE_DELIBERATE = text('Someone may have stopped it on purpose', '可能是有人有意将其停止');
