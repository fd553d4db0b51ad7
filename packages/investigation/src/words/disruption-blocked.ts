import type { Ref } from '@dod/cluster';
import { type Text, text } from './text.ts';

export const rootCause = (budget: string, setting: string, { kind, name }: Ref, pods: number): Text =>
  text(
    `PodDisruptionBudget ${budget} can never allow an eviction, so it blocks every drain: it sets ${setting} for the ${pods} ${pods === 1 ? 'pod' : 'pods'} of ${kind} ${name}.`,
    `PodDisruptionBudget ${budget} 永远不会允许驱逐，因此会阻塞节点排空：它为 ${kind} ${name} 的 ${pods} 个 Pod 设置了 ${setting}。`,
  );

export const ADVICE = text(
  'Let the budget allow one pod to be unavailable, or run more replicas than it demands',
  '让该预算允许一个 Pod 不可用，或使副本数多于其要求',
);
