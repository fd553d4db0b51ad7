import type { WorkloadRevision } from '@dod/cluster';
import type { Action } from '@dod/procedures';
import * as messages from '../../messages/operators.ts';
import { UNDOES_REVISION_RISK } from '../../messages/rollout.ts';
import type { Advice, WorkloadController } from '../../types/index.ts';

/** The way back to a revision of an Argo Rollout: an abort while the update from it is under way, and else an undo. */
export function planArgoRolloutRollback(
  rollout: WorkloadController,
  revision: WorkloadRevision,
): { fix: Action[]; advice: Advice[] } {
  const { namespace, name, update, template, paused } = rollout;
  const toRevision = revision.number;
  if (!namespace || toRevision === undefined) return { fix: [], advice: [] };
  const target = { kind: 'Rollout', namespace, name } as const;
  const undo = {
    action: messages.adviseUndoArgoRollout(toRevision),
    kubectl: `argo rollouts undo ${name} -n ${namespace} --to-revision=${toRevision}`,
    risk: UNDOES_REVISION_RISK,
  };
  if (update?.stable === revision.name && !update.aborted) {
    const abort = {
      action: messages.adviseAbortArgoRollout(rollout),
      kubectl: `argo rollouts abort ${name} -n ${namespace}`,
    };
    return { fix: [{ type: 'abort_rollout', target }], advice: [abort, undo] };
  }
  return { fix: template && !paused ? [{ type: 'undo_rollout', target, toRevision }] : [], advice: [undo] };
}
