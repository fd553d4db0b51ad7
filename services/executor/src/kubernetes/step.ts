// A Kubernetes action as a step of the engine.

import { describeTarget } from '@dod/procedures';
import { text } from '@dod/runtime';
import { type ActionStep, type TargetHealth } from '../engine/action-step.ts';
import type { HealthBaseline, SingleObjectAction } from './action-definition.ts';
import { getActionDefinition } from './actions/index.ts';
import type { KubernetesClient } from './client.ts';
import { dryRunAction } from './dry-run.ts';
import { releaseFieldOwnership } from './field-ownership.ts';
import { hashValue, type KubeObject, objectApiPath, type Workload } from './objects.ts';

export type KubernetesStepNote = {
  uid: string;
  /** Hashes of the object before and after the write. `after` is null for an eviction. */
  before: string;
  after: string | null;
  baseline: HealthBaseline;
};

export function createKubernetesStep(
  api: KubernetesClient,
  cluster: string,
  action: SingleObjectAction,
  at: Date,
): ActionStep<KubernetesStepNote> {
  const definition = getActionDefinition(action);
  const { target } = action;
  /** The hash includes the pod template, so that anyone else's change to it is noticed. */
  const markAfter = (object: KubeObject | null): string | null =>
    object && hashValue([definition.fields(action, object), (object as Partial<Workload>).spec?.template]);
  /** The generation also shows a change that was made and then taken back. */
  const markBefore = (object: KubeObject): string => hashValue([markAfter(object), object.metadata.generation]);

  return {
    action,
    target: `${cluster}:${describeTarget(target)}`,
    idempotent: definition.idempotent,

    async prepare() {
      const dryRun = await dryRunAction(api, action, at);
      const { live, expected, priors, undo, baseline = {} } = dryRun;
      const note = { uid: live.metadata.uid, before: markBefore(live), after: markAfter(expected), baseline };
      async function send(): Promise<KubernetesStepNote> {
        const written = await dryRun.commit();
        // The change is made whatever happens here. The health check tries again, and does not pass until that works.
        if (written) await Promise.allSettled([releaseFieldOwnership(api, action, written)]);
        return { ...note, after: markAfter(written) };
      }
      return { uid: note.uid, priors, undo, note, send };
    },

    async findWriteOutcome({ uid, before, after }) {
      const live = await api.get<KubeObject>(objectApiPath(target));
      if (live?.metadata.uid !== uid || live.metadata.deletionTimestamp) return after === null ? 'applied' : 'unknown';
      if (markAfter(live) !== after) return markBefore(live) === before ? 'untouched' : 'unknown';
      await Promise.allSettled([releaseFieldOwnership(api, action, live)]);
      return 'applied';
    },

    async check({ uid, after, baseline }) {
      const watched = { ...target, uid, ...baseline.evicted?.owner };
      const live = await api.get<KubeObject>(objectApiPath(watched));
      const name = describeTarget(watched);
      const overtaken = (en: string, zh: string): TargetHealth => ({
        state: 'overtaken',
        reason: text(
          `Someone else ${en} ${name} before the change could be verified.`,
          `验证完成前，他人${zh}了 ${name}。`,
        ),
      });
      if (live?.metadata.uid !== watched.uid) return overtaken('deleted', '删除');
      if (after !== null) await releaseFieldOwnership(api, action, live);
      if (after !== null && markAfter(live) !== after) return overtaken('changed', '修改');
      return definition.check({ api, action, live }, baseline);
    },
  };
}
