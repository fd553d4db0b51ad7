import type { Redact } from '@dod/observations';
import { type Action, type ActionPreview, describeTarget } from '@dod/procedures';
import { Refusal, text } from '@dod/runtime';
import { StaleWriteError } from '../engine/action-step.ts';
import { type KubernetesAndHelmClients, previewHelmRollback } from '../helm/rollback.ts';
import { errorToText } from '../messages.ts';
import { diffConfigMapData, diffSpecs } from './diff.ts';
import { type ActionDryRunResult, dryRunAction } from './dry-run.ts';
import { findOverwritingControllers } from './overwriting-controllers.ts';

const HELM_STANDS_ALONE = text(
  'A Helm rollback may change any object of its release, so it must be the only action of its plan.',
  'Helm 回滚可能修改其 release 中的任何对象，因此必须是方案中唯一的动作。',
);

async function buildPreview(dryRun: ActionDryRunResult, plan: Action[], redact: Redact): Promise<ActionPreview> {
  const { live, expected, priors, reduces, undo, consequences = [] } = dryRun;
  const diff = [
    ...(expected ? diffSpecs(live.spec ?? {}, expected.spec ?? {}, redact) : []),
    ...diffConfigMapData(live.data ?? {}, expected?.data ?? {}, redact),
    ...consequences,
  ];
  const overwrittenBy = await findOverwritingControllers(dryRun, diff, plan, redact);
  return { uid: live.metadata.uid, priors, diff, reduces, undoable: undo !== undefined, overwrittenBy };
}

/** If two actions changed the same field, the first would make the second's preview stale, and the plan would stop. */
function refuseOverlap(dryRuns: ActionDryRunResult[]): void {
  const taken = new Map<string, string[]>();
  for (const { action, live, priors, expected } of dryRuns) {
    const earlier = taken.get(live.metadata.uid) ?? [];
    const paths = expected ? Object.keys(priors) : [''];
    if (paths.some((path) => earlier.some((other) => path.startsWith(other) || other.startsWith(path)))) {
      const target = describeTarget(action.target);
      throw new Refusal(
        'invalid',
        text(
          `Two actions of the plan change the same part of ${target}.`,
          `方案中有两个动作修改 ${target} 的同一部分。`,
        ),
      );
    }
    taken.set(live.metadata.uid, [...earlier, ...paths]);
  }
}

/** What the actions would do, with nothing changed. A `Refusal` says why one cannot be done. */
export async function previewKubernetesActions(
  clients: KubernetesAndHelmClients,
  actions: Action[],
  at: Date,
  redact: Redact,
): Promise<ActionPreview[]> {
  const rollback = actions.find((action) => action.type === 'helm_rollback');
  if (rollback && actions.length > 1) throw new Refusal('invalid', HELM_STANDS_ALONE);
  if (rollback) return [await previewHelmRollback(clients, rollback, redact)];
  const writes = actions.filter((action) => action.type !== 'helm_rollback');
  const dryRuns = await Promise.all(writes.map((action) => dryRunAction(clients.api, action, at))).catch(
    (error: unknown) => {
      throw error instanceof StaleWriteError ? new Refusal('conflict', errorToText(error)) : error;
    },
  );
  refuseOverlap(dryRuns);
  return Promise.all(dryRuns.map((dryRun) => buildPreview(dryRun, actions, redact)));
}
