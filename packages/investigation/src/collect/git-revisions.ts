// Reads which commits Argo CD or Flux synced, for the workloads whose configuration changed lately.
import type { CustomResource, HelmOrGitOpsRelease } from '@dod/cluster';
import { HOUR_MS } from '@dod/runtime';
import { findConfigMapWritesBetween } from '../checks/config-changes.ts';
import { findRecentSpecRollout } from '../checks/recent-rollouts.ts';
import { getJsonField, getStringField, toJsonObjectList } from '../operators/json-fields.ts';
import type { Workload } from '../types/index.ts';
import type { ClusterReader } from './cluster-reader.ts';

const RECENT_MS = 2 * HOUR_MS;
/** A HelmRelease is left out, as it shows a chart's version, and not the commit that changed its values. */
const SYNCING_KINDS: Partial<Record<HelmOrGitOpsRelease['tool'], string>> = {
  argocd: 'Application.argoproj.io',
  'flux-kustomize': 'Kustomization.kustomize.toolkit.fluxcd.io',
};

/** Flux writes `main@sha1:HASH`, or once `main/HASH`. A chart's version and an image's digest are no commits. */
const toCommit = (revision = ''): string | undefined =>
  /(?:^|sha1:|\/)([\da-f]{40})$/.exec(revision)?.[1]?.slice(0, 12);

/** Argo CD's history and Flux's applied revision leave out a sync that has not succeeded, which may be the faulty one. */
function toGitRevisions({ status }: CustomResource): Workload['gitRevisions'] {
  const succeeded = [
    ...toJsonObjectList(getJsonField(status, 'history')).map((entry) => getStringField(entry, 'revision')),
    getStringField(status, 'lastAppliedRevision'),
  ].flatMap((revision) => toCommit(revision) ?? []);
  const tried =
    getStringField(status, 'operationState', 'syncResult', 'revision') ??
    getStringField(status, 'lastAttemptedRevision');
  const latest = tried ? toCommit(tried) : succeeded.at(-1);
  return latest ? { latest, previous: succeeded.findLast((commit) => commit !== latest) } : undefined;
}

const hasNewConfiguration = (workload: Workload, now: Date): boolean =>
  findConfigMapWritesBetween(workload, now.getTime() - RECENT_MS, Number.POSITIVE_INFINITY).length > 0 ||
  Boolean(findRecentSpecRollout(workload, now)?.configuration.length);

/** Sets `gitRevisions`. It stays undefined if the application may not be read, or several have its name. */
export async function readGitRevisions(reader: ClusterReader, workloads: Workload[], now: Date): Promise<void> {
  const changed = workloads.flatMap((workload) => {
    const release = workload.controller?.release;
    const type = release && SYNCING_KINDS[release.tool];
    const isUnread = !Object.hasOwn(workload, 'gitRevisions');
    return type && isUnread && hasNewConfiguration(workload, now) ? [{ workload, release, type }] : [];
  });
  if (changed.length === 0) return;
  const kinds = await reader.listCustomKinds();
  const lists = new Map<string, ReturnType<ClusterReader['listCustom']>>();
  await Promise.all(
    changed.map(async ({ workload, release, type }) => {
      const kind = kinds.find((one) => `${one.kind}.${one.group}` === type);
      if (!kind) return;
      const key = `${type}/${release.namespace}`;
      if (!lists.has(key)) lists.set(key, reader.listCustom(kind, release.namespace));
      const list = await lists.get(key);
      const [found, other] =
        list === 'forbidden' ? [] : (list?.resources.filter(({ name }) => name === release.name) ?? []);
      workload.gitRevisions = found && !other ? toGitRevisions(found) : undefined;
    }),
  );
}
