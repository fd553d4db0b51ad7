// Argo CD's Applications, and whether pausing one would keep a fix in place.
import type { Action, ActionTarget } from '@dod/procedures';
import { emptyListIfRefused, type KubernetesClient } from './client.ts';
import { collectionApiPath, findControllerOwnerReference, type KubeObject, type ObjectReference } from './objects.ts';

export const PAUSED_SYNC_POLICY_ANNOTATION = 'dod-agent/paused-sync-policy';

export interface ArgoApplication extends KubeObject {
  spec: {
    destination?: { namespace?: string };
    syncPolicy?: { automated?: { enabled?: boolean; selfHeal?: boolean } | null };
  };
  status?: { resources?: ObjectReference[] };
}

export function hasAutomatedSync({ spec: { syncPolicy } }: ArgoApplication): boolean {
  return Boolean(syncPolicy?.automated) && syncPolicy?.automated?.enabled !== false;
}

/** The name of the Application in Argo CD's tracking annotation or label. */
export function findArgoApplicationName({
  labels = {},
  annotations = {},
}: Partial<KubeObject['metadata']>): string | undefined {
  return annotations['argocd.argoproj.io/tracking-id']?.split(':')[0] ?? labels['argocd.argoproj.io/instance'];
}

/**
 * Suggests pausing the sync only where that is needed and would last. Without self-healing, nothing syncs until Git
 * changes. An ApplicationSet or a parent Application would put the policy back.
 */
export async function suggestArgoSyncPause(
  api: KubernetesClient,
  application: string,
  target: ActionTarget,
): Promise<Action | undefined> {
  // Outside Argo CD's own namespace, an Application is tracked as NAMESPACE_NAME.
  const name = application.split('_').at(-1) ?? '';
  const named = await api
    .list<ArgoApplication>(collectionApiPath('Application', undefined), undefined, `metadata.name=${name}`)
    .catch(emptyListIfRefused);
  const isTarget = (one: ObjectReference): boolean =>
    one.kind === target.kind && one.namespace === target.namespace && one.name === target.name;
  const found = named.find(({ status }) => status?.resources?.some(isTarget));
  if (!found || !hasAutomatedSync(found) || !found.spec.syncPolicy?.automated?.selfHeal) return undefined;
  if (findControllerOwnerReference(found) || findArgoApplicationName(found.metadata)) return undefined;
  return { type: 'pause_sync', target: { kind: 'Application', namespace: found.metadata.namespace ?? '', name } };
}
