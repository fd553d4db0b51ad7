import type { ObjectRef } from '@dod/cluster';
import { composeText, type Text, text } from '@dod/runtime';
import { truncateEnd } from './format.ts';

export function heldByFinalizerMessage(
  { kind, name }: ObjectRef,
  finalizers: string[],
  user: string | undefined,
): Text {
  const named = truncateEnd(finalizers.join(', '), 160);
  return text(
    `${kind} ${name} is stuck Terminating, held by ${named ? `the finalizer ${named}` : 'a finalizer'}${user ? ` while pod ${user} still mounts it` : ', which nothing has removed'}.`,
    `${kind} ${name} 卡在 Terminating 状态，finalizer ${named} 一直未被移除${user ? `，因为 Pod ${user} 仍在挂载它` : ''}。`,
  );
}

export function namespaceTerminatingMessage(name: string, messages: string[]): Text {
  const reported = truncateEnd(messages.join('; '), 300);
  return text(
    `Namespace ${name} is stuck Terminating: ${reported}.`,
    `命名空间 ${name} 卡在 Terminating 状态：${reported}。`,
  );
}

export const preStopHangsMessage = (pod: string, who: Text, hook: string, grace: number): Text =>
  composeText(
    (t) =>
      `${t(who)} keeps pod ${pod} Terminating: its preStop hook (${truncateEnd(hook, 120)}) has not returned, and terminationGracePeriodSeconds lets it run for ${grace}s.`,
    (t) =>
      `${t(who)}使 Pod ${pod} 卡在 Terminating 状态：其 preStop 钩子（${truncateEnd(hook, 120)}）尚未返回，而 terminationGracePeriodSeconds 允许它运行 ${grace} 秒。`,
  );

export const adviseReleaseClaim = (pod: string): Text =>
  text(
    `If the claim is meant to go, stop pod ${pod} from using it`,
    `如果确实要删除该存储卷声明，请让 Pod ${pod} 停止使用它`,
  );

export const DELETES_DATA_RISK = text(
  'The claim is then deleted, and its data may go with it',
  '该声明随后会被删除，数据可能一并丢失',
);
export const FIX_FINALIZER_ADVICE = text(
  'Repair the controller that owns the finalizer; if it is gone for good, remove the finalizer by hand',
  '修复负责该 finalizer 的控制器；如果它已不存在，请手动移除 finalizer',
);
export const SKIPS_CLEANUP_RISK = text('Removing a finalizer skips its clean-up', '移除 finalizer 会跳过其清理工作');
export const SHORTEN_PRE_STOP_ADVICE = text(
  'Make the preStop hook return promptly, or shorten terminationGracePeriodSeconds',
  '让 preStop 钩子尽快返回，或缩短 terminationGracePeriodSeconds',
);
export const DELETE_POD_NOW_ADVICE = text('End this pod without waiting for its hook', '不等待钩子，立即结束该 Pod');
export const INTERRUPTS_WORK_RISK = text('Cuts off whatever the pod is still doing', '会中断该 Pod 仍在进行的工作');
