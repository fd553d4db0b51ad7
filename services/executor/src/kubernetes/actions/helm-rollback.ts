import { Refusal, text } from '@dod/runtime';
import type { KubernetesAction } from '../action.ts';

const refuse = (): Promise<never> =>
  Promise.reject(new Refusal('forbidden', text('Helm rollbacks are switched off.', 'Helm 回滚未启用。')));

export const helmRollbackAction: KubernetesAction = {
  idempotent: false,
  fields: () => ({}),
  change: refuse,
  check: refuse,
};
