import { createRedactor } from '@dod/observations';
import { describeTarget } from '@dod/procedures';
import { Refusal, text } from '@dod/runtime';
import type { ActionOfType, KubernetesActionDefinition } from '../action-definition.ts';
import { hashValue, type KubeObject } from '../objects.ts';

/** Only to tell whether a text holds a secret, so its key does not matter. */
const redact = createRedactor('');
const holdsSecret = ([key, value]: [string, string | null]): boolean => value !== null && redact(value, key) !== value;
const valueIn = ({ data }: KubeObject, key: string): string | null =>
  data && Object.hasOwn(data, key) ? (data[key] ?? null) : null;

export const updateConfigAction: KubernetesActionDefinition<ActionOfType<'update_config'>> = {
  idempotent: true,
  fields: ({ data }, live) =>
    Object.fromEntries(Object.keys(data).map((key) => [`data[${key}]`, hashValue(valueIn(live, key))])),

  async change({ action, live }) {
    const wanted = Object.entries(action.data);
    const secret = wanted.find(holdsSecret);
    if (secret)
      throw new Refusal(
        'invalid',
        text(
          `The new ${secret[0]} holds a secret, and a plan is shown to people.`,
          `${secret[0]} 的新值含有机密，而方案会展示给他人。`,
        ),
      );
    // Whoever copied such a value from an observation would overwrite the secret with its placeholder.
    if (wanted.some(([, value]) => value?.includes('[redacted:')))
      throw new Refusal(
        'invalid',
        text('The new value holds the placeholder of a redacted secret.', '新值含有已脱敏机密的占位符。'),
      );
    const earlier = wanted.map(([key]): [string, string | null] => [key, valueIn(live, key)]);
    const kept = Object.entries({ ...live.data, ...action.data }).filter(([, value]) => value !== null);
    return {
      desired: { ...live, data: Object.fromEntries(kept) as Record<string, string> },
      reduces: false,
      // An undo is a plan too, and would hold the earlier secret in clear.
      undo: earlier.some(holdsSecret) ? undefined : { ...action, data: Object.fromEntries(earlier) },
    };
  },

  async check({ action: { target, restart } }) {
    const name = describeTarget(target);
    const reason = restart
      ? text(`${name} holds the new values.`, `${name} 已是新值。`)
      : text(
          `${name} holds the new values. Pods that read it only at their start need a restart.`,
          `${name} 已是新值。只在启动时读取它的 Pod 需要重启。`,
        );
    return { state: 'healthy', reason, mark: '' };
  },
};
