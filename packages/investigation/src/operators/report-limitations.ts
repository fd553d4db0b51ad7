import { KUBECTL_COMMAND_BUILDERS } from '@dod/cluster';
import type { Text } from '@dod/runtime';
import * as messages from '../messages/operators.ts';
import type { ClusterSnapshot } from '../types/index.ts';

/** The kinds that could not be listed, and a target whose status says nothing of its health. */
export function listCustomResourceLimitations(
  { custom, scope }: ClusterSnapshot,
  hasFindings: boolean,
  kubectl: (args: string) => string,
): Text[] {
  const { forbidden, target, healthOf } = custom;
  const [first] = forbidden;
  const limitations = first
    ? [
        messages.customKindsForbiddenMessage(
          forbidden,
          kubectl(KUBECTL_COMMAND_BUILDERS.listCustom(first, scope.namespace)),
        ),
      ]
    : [];
  if (!target || hasFindings) return limitations;
  const { state } = healthOf(target);
  if (state === 'unknown') limitations.push(messages.healthUnknownMessage(target));
  if (state === 'paused') limitations.push(messages.resourcePausedMessage(target));
  return limitations;
}
