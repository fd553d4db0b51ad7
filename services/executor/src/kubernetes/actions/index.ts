import type { KubernetesActionDefinition, SingleObjectAction } from '../action-definition.ts';
import { abortRolloutAction, restartRolloutAction, scaleRolloutAction, undoRolloutAction } from './argo-rollout.ts';
import { argoSyncAction } from './argo-sync.ts';
import { cordonAction } from './cordon.ts';
import { deletePodAction } from './delete-pod.ts';
import { restartAction } from './restart.ts';
import { rollbackAction } from './rollback.ts';
import { scaleAction } from './scale.ts';
import { setResourcesAction } from './set-resources.ts';
import { updateConfigAction } from './update-config.ts';

const DEFINITIONS: Record<SingleObjectAction['type'], KubernetesActionDefinition> = {
  rollback: rollbackAction,
  restart: restartAction,
  scale: scaleAction,
  set_resources: setResourcesAction,
  delete_pod: deletePodAction,
  cordon: cordonAction,
  uncordon: cordonAction,
  update_config: updateConfigAction,
  abort_rollout: abortRolloutAction,
  undo_rollout: undoRolloutAction,
  pause_sync: argoSyncAction,
  resume_sync: argoSyncAction,
};

const ROLLOUT_DEFINITIONS: Partial<typeof DEFINITIONS> = { restart: restartRolloutAction, scale: scaleRolloutAction };

export const getActionDefinition = ({ type, target }: SingleObjectAction): KubernetesActionDefinition =>
  (target.kind === 'Rollout' && ROLLOUT_DEFINITIONS[type]) || DEFINITIONS[type];
