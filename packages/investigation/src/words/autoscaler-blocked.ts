import type { Autoscaler, Condition } from '@dod/cluster';
import { clip, type Text, text } from './text.ts';

const targetOf = ({ target }: Autoscaler): string => (target ? ` ${target.kind} ${target.name}` : '');

export function cannotScale(
  autoscaler: Autoscaler,
  { reason, message = '' }: Condition,
  bare: { container: string; resource: string } | undefined,
): Text {
  const said = clip(message.replace(/^the HPA (?:controller )?was /, ''), 190);
  return text(
    `Autoscaler ${autoscaler.name} cannot scale${targetOf(autoscaler)} (${reason}): ${said}.${bare ? ` Container ${bare.container} has no ${bare.resource} request.` : ''}`,
    `自动扩缩容器 ${autoscaler.name} 无法扩缩${targetOf(autoscaler)}（${reason}）：${said}。${bare ? `容器 ${bare.container} 未设置 ${bare.resource} 请求。` : ''}`,
  );
}

export const atMost = (autoscaler: Autoscaler): Text =>
  text(
    `Autoscaler ${autoscaler.name} needs to scale${targetOf(autoscaler)} further, and is held at its maxReplicas of ${autoscaler.maxReplicas}.`,
    `自动扩缩容器 ${autoscaler.name} 需要继续扩容${targetOf(autoscaler)}，但已达到 maxReplicas ${autoscaler.maxReplicas}。`,
  );

export const RAISE_MOST = text(
  'Raise maxReplicas, or find what drives the load',
  '调大 maxReplicas，或找出负载升高的原因',
);
export const REPAIR = text(
  'Check that its target exists, that the containers have requests, and that the metrics API answers',
  '确认其目标存在、容器设置了资源请求，且指标 API 可用',
);
