// The restarts of an `update_config`. Each is a further write of its step, journalled under the same approval.
import { isDeepStrictEqual } from 'node:util';
import { describeTarget, formatAction } from '@dod/procedures';
import { joinSentences, Refusal, text } from '@dod/runtime';
import type { ActionStep, TargetHealth } from '../engine/action-step.ts';
import type { ActionOfType } from './action-definition.ts';
import type { KubernetesClient } from './client.ts';
import { listReaderRestarts, toReaderPriors } from './config-map-readers.ts';
import { createKubernetesStep, type KubernetesStepNote } from './step.ts';

/** A restart as it was prepared, before the ConfigMap was written. */
type PreparedRestart = {
  action: ActionOfType<'restart'>;
  priors: Record<string, string>;
  note: KubernetesStepNote;
};

type Note = KubernetesStepNote & { restartAt: string; restarts: PreparedRestart[] };

/** Every restart is sent before any is judged, so that an undo reaches them all. */
const STATES_BY_PRECEDENCE = ['overtaken', 'stuck', 'unnoticed', 'broken', 'pending'] as const;

/** The cluster shows whether the restart was sent, so after a crash none is lost and none is made twice. */
async function checkRestart(
  step: ActionStep<KubernetesStepNote>,
  { priors, note }: PreparedRestart,
): Promise<TargetHealth> {
  if ((await step.findWriteOutcome(note)) === 'applied') return step.check(note);
  const name = describeTarget(step.action.target);
  const overtaken: TargetHealth = {
    state: 'overtaken',
    reason: text(
      `Someone else changed ${name} before its restart could be verified.`,
      `重启验证完成前，他人修改了 ${name}。`,
    ),
  };
  const write = await step.prepare().catch((error: unknown) => {
    if (error instanceof Refusal) return undefined;
    throw error;
  });
  if (!write || !isDeepStrictEqual([write.uid, write.priors, write.note.after], [note.uid, priors, note.after]))
    return overtaken;
  return { state: 'stuck', reason: formatAction(step.action), followUp: write };
}

function combineHealths(healths: TargetHealth[]): TargetHealth {
  const [worst] = STATES_BY_PRECEDENCE.flatMap((wanted) => healths.filter(({ state }) => state === wanted));
  const mark = healths.map((health) => health.state === 'healthy' && health.mark).join();
  return worst ?? { state: 'healthy', reason: joinSentences(...healths.map(({ reason }) => reason)), mark };
}

/** Changes a ConfigMap, restarts the workloads that read it, and is healthy once they all are. */
export function createConfigAndRestartStep(
  api: KubernetesClient,
  cluster: string,
  action: ActionOfType<'update_config'>,
  at: Date,
): ActionStep<Note> {
  const update = createKubernetesStep(api, cluster, action, at);
  return {
    ...update,

    async prepare() {
      const [write, actions] = await Promise.all([update.prepare(), listReaderRestarts(api, action)]);
      const readers = await Promise.all(
        actions.map(async (one) => ({ action: one, ...(await createKubernetesStep(api, cluster, one, at).prepare()) })),
      );
      const restarts = readers.map((one) => ({ action: one.action, priors: one.priors, note: one.note }));
      const rest = { restartAt: at.toISOString(), restarts };
      return {
        ...write,
        priors: { ...write.priors, ...toReaderPriors(readers) },
        note: { ...write.note, ...rest },
        send: async () => ({ ...(await write.send()), ...rest }),
      };
    },

    async check(note) {
      const restartAt = new Date(note.restartAt);
      const healths = await Promise.all([
        update.check(note),
        ...note.restarts.map((one) => checkRestart(createKubernetesStep(api, cluster, one.action, restartAt), one)),
      ]);
      return combineHealths(healths);
    },
  };
}
