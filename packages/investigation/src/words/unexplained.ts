import { clip, type Text, text } from './text.ts';

export const stuck = (complaint: string): Text =>
  text(
    `The rollout is stuck, as its new pods do not become ready: "${clip(complaint, 160)}".`,
    `发布停滞，新的 Pod 无法就绪：“${clip(complaint, 160)}”。`,
  );

export const unknown = (what: string, complaint: string): Text =>
  text(
    `${what} is unhealthy, and the cause was not found. Kubernetes says: "${clip(complaint, 240)}".`,
    `${what} 状态异常，但未找到原因。Kubernetes 的信息是：“${clip(complaint, 240)}”。`,
  );

export const LOOK_CLOSER = text('Look at its conditions and events', '查看其状态和事件');
