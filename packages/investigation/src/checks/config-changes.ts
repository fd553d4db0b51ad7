// Changes of configuration, which a rollback of the pod template does not take back.
import type { ConfigMap, WorkloadRevision } from '@dod/cluster';
import { MINUTE_MS, SECOND_MS } from '@dod/runtime';
import type { ConfigChange, Workload } from '../types/index.ts';
import { listConfigReferences } from './config-references.ts';

/** A release writes its ConfigMaps shortly before its workloads. */
const BEFORE_ROLLOUT_MS = 10 * MINUTE_MS;
/** One release creates its objects within this time. */
const SAME_RELEASE_MS = 5 * SECOND_MS;

const isRewritten = ({ written, createdAt }: ConfigMap): boolean => Number(written?.at) > Number(createdAt);

const toChange = (configMap: ConfigMap): ConfigChange => ({
  object: { kind: 'ConfigMap', namespace: configMap.namespace, name: configMap.name },
  written: configMap.written,
  from: configMap,
});

/** The workload's ConfigMaps that were changed between two times, in milliseconds. */
export const findConfigMapWritesBetween = ({ configMaps = [] }: Workload, from: number, to: number): ConfigChange[] =>
  configMaps
    .filter((one) => isRewritten(one) && Number(one.written?.at) >= from && Number(one.written?.at) <= to)
    .map(toChange);

/** The configuration that differs from what `baseline` ran with, and would stay so after a return to its template. */
export function findConfigChangesSinceBaseline(
  { configMaps = [], resource }: Workload,
  baseline: WorkloadRevision,
  current: WorkloadRevision,
  rolloutAt: Date,
): ConfigChange[] {
  const [before = {}, after = {}] = [baseline, current].map(({ template }) => template?.checksums);
  const checksums = Object.keys(after).filter((key) => key in before && before[key] !== after[key]);
  const [earlier = [], references = []] = [baseline, current].map(({ template }) => listConfigReferences(template));
  const kept = earlier.filter((one) => references.some(({ kind, name }) => kind === one.kind && name === one.name));
  const baselineAt = Number(baseline.rolledOutAt ?? baseline.createdAt ?? 0);
  // Helm's time also moves with a chart's version label, so checksums that stayed the same are the better sign.
  const isVouchedFor = Object.keys(after).length > 0 && checksums.length === 0;
  const writes = configMaps
    .filter((one) => {
      const at = Number(one.written?.at);
      return (
        kept.some(({ kind, name }) => kind === 'ConfigMap' && name === one.name) &&
        at > baselineAt + (isRewritten(one) ? 0 : SAME_RELEASE_MS) &&
        at >= rolloutAt.getTime() - BEFORE_ROLLOUT_MS &&
        !(isVouchedFor && one.written?.by.startsWith('helm'))
      );
    })
    .map(toChange);

  const hashed = checksums.flatMap((checksum): ConfigChange[] => {
    const kind = /secret/i.test(checksum) ? 'Secret' : 'ConfigMap';
    if (kind === 'ConfigMap' && writes.length > 0) return [];
    // A ConfigMap whose last write is known to be older is not the one, and Secrets are never read.
    const isDated = (name: string): boolean => configMaps.some((one) => one.name === name && one.written);
    const possible = kept.filter((one) => one.kind === 'Secret' || !isDated(one.name));
    const names = new Set(possible.filter((one) => one.kind === kind).map(({ name }) => name));
    const [name] = names;
    return [
      {
        checksum,
        from: current,
        ...(name && names.size === 1 && { object: { kind, namespace: resource.namespace, name } }),
      },
    ];
  });
  return [...writes, ...hashed];
}
