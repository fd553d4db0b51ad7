import type { ActionType } from '@dod/procedures';
import type { KubernetesAction } from '../action.ts';
import { cordon } from './cordon.ts';
import { deletePod } from './delete-pod.ts';
import { restart } from './restart.ts';
import { rollback } from './rollback.ts';
import { scale } from './scale.ts';
import { setResources } from './set-resources.ts';
import { sync } from './sync.ts';
import { updateConfig } from './update-config.ts';

export const ACTIONS: Record<ActionType, KubernetesAction> = {
  rollback,
  restart,
  scale,
  set_resources: setResources,
  delete_pod: deletePod,
  cordon,
  uncordon: cordon,
  update_config: updateConfig,
  pause_sync: sync,
  resume_sync: sync,
};
