import { describeTarget } from '@dod/procedures';
import { Refusal, text } from '@dod/runtime';
import type { ActionOfType, KubernetesActionDefinition } from '../action-definition.ts';
import { type ArgoApplication, hasAutomatedSync, PAUSED_SYNC_POLICY_ANNOTATION } from '../argo-cd-applications.ts';
import type { KubeObject } from '../objects.ts';

function withPolicy(live: ArgoApplication, automated: object | undefined, kept: string | undefined): ArgoApplication {
  const annotations = {
    ...live.metadata.annotations,
    [PAUSED_SYNC_POLICY_ANNOTATION]: kept,
  } as KubeObject['metadata']['annotations'];
  const syncPolicy = { ...live.spec.syncPolicy, automated };
  return { ...live, metadata: { ...live.metadata, annotations }, spec: { ...live.spec, syncPolicy } };
}

function readSavedPolicy({ metadata }: ArgoApplication, what: string): object {
  try {
    return { ...JSON.parse(metadata.annotations?.[PAUSED_SYNC_POLICY_ANNOTATION] ?? '') } as object;
  } catch {
    throw new Refusal(
      'conflict',
      text(
        `dod-agent has not paused ${what}, so it knows no policy to restore.`,
        `dod-agent 没有暂停过 ${what}，因此没有可恢复的策略。`,
      ),
    );
  }
}

/** Both `pause_sync` and `resume_sync`. The paused policy is saved in an annotation, where a person can find it too. */
export const argoSyncAction: KubernetesActionDefinition<ActionOfType<'pause_sync' | 'resume_sync'>, ArgoApplication> = {
  idempotent: true,
  fields: (_action, { spec, metadata }) => ({
    'spec.syncPolicy.automated': JSON.stringify(spec.syncPolicy?.automated ?? null),
    [`metadata.annotations.${PAUSED_SYNC_POLICY_ANNOTATION}`]:
      metadata.annotations?.[PAUSED_SYNC_POLICY_ANNOTATION] ?? '',
  }),

  async change({ action: { type, target }, live }) {
    const what = describeTarget(target);
    const pauses = type === 'pause_sync';
    if (hasAutomatedSync(live) !== pauses)
      throw new Refusal(
        'conflict',
        text(
          `The automated sync of ${what} is already ${pauses ? 'off' : 'on'}.`,
          `${what} 的自动同步已经${pauses ? '关闭' : '开启'}。`,
        ),
      );
    const policy = JSON.stringify(live.spec.syncPolicy?.automated);
    const [on, off] = [text('on', '开启'), text('off', '关闭')];
    return {
      desired: pauses ? withPolicy(live, undefined, policy) : withPolicy(live, readSavedPolicy(live, what), undefined),
      reduces: false,
      undo: { type: pauses ? 'resume_sync' : 'pause_sync', target },
      // An empty policy has no field for the diff to show.
      consequences: [{ path: text('automated sync', '自动同步'), before: pauses ? on : off, after: pauses ? off : on }],
    };
  },

  async check({ action: { type, target } }) {
    const [what, paused] = [describeTarget(target), type === 'pause_sync'];
    const reason = text(
      `The sync of ${what} is ${paused ? 'paused' : 'on'}.`,
      `${what} 的同步已${paused ? '暂停' : '开启'}。`,
    );
    return { state: 'healthy', reason, mark: '' };
  },
};
