// Argo CD's Applications, and whether pausing one would keep a fix in place.
import type { Action, Target } from '@dod/procedures';
import { type Api, noneIfRefused } from './api.ts';
import { collectionPath, controllerOf, type KubeObject, type Reference } from './objects.ts';

export const PAUSED_POLICY = 'dod-agent/paused-sync-policy';

export interface Application extends KubeObject {
  spec: {
    destination?: { namespace?: string };
    syncPolicy?: { automated?: { enabled?: boolean; selfHeal?: boolean } | null };
  };
  status?: { resources?: Reference[] };
}

export function syncsByItself({ spec: { syncPolicy } }: Application): boolean {
  return Boolean(syncPolicy?.automated) && syncPolicy?.automated?.enabled !== false;
}

/** The name of the Application in Argo CD's tracking annotation or label. */
export function trackedBy({ labels = {}, annotations = {} }: Partial<KubeObject['metadata']>): string | undefined {
  return annotations['argocd.argoproj.io/tracking-id']?.split(':')[0] ?? labels['argocd.argoproj.io/instance'];
}

/**
 * Offered only where it is needed and would hold. Without self-healing, nothing syncs until Git changes; and an
 * ApplicationSet or a parent Application would put the policy back.
 */
export async function pauseFor(api: Api, application: string, target: Target): Promise<Action | undefined> {
  // Outside Argo CD's own namespace, an Application is tracked as NAMESPACE_NAME.
  const name = application.split('_').at(-1) ?? '';
  const named = await api
    .list<Application>(collectionPath('Application', undefined), undefined, `metadata.name=${name}`)
    .catch(noneIfRefused);
  const isTarget = (one: Reference): boolean =>
    one.kind === target.kind && one.namespace === target.namespace && one.name === target.name;
  const found = named.find(({ status }) => status?.resources?.some(isTarget));
  if (!found || !syncsByItself(found) || !found.spec.syncPolicy?.automated?.selfHeal) return undefined;
  if (controllerOf(found) || trackedBy(found.metadata)) return undefined;
  return { type: 'pause_sync', target: { kind: 'Application', namespace: found.metadata.namespace ?? '', name } };
}
