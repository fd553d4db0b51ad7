import { HOUR_MS, SECOND_MS } from '@dod/runtime';
import * as messages from '../../messages/resource-usage.ts';
import type { Analyzer, ClusterSnapshot, Hypothesis, MetricQuerySeries, Workload } from '../../types/index.ts';
import { buildVolumeQueries } from './kubelet-promql.ts';

/** The thresholds of the stock alert KubePersistentVolumeFillingUp, so that the two agree. */
const NEARLY_FULL = 0.03;
const HORIZON_MS = 4 * 24 * HOUR_MS;

/** Where a workload may write to a claim. */
function findWritablePath({ pods }: Workload, claim: string): string | undefined {
  return pods.flatMap(({ spec }) => {
    const volume = spec?.volumes?.find(({ from }) =>
      from.some(({ kind, name }) => kind === 'PersistentVolumeClaim' && name === claim),
    );
    const mounts = spec?.containers.flatMap((container) => container.mounts ?? []) ?? [];
    return mounts.filter((mount) => mount.volume === volume?.name && !mount.readOnly);
  })[0]?.path;
}

function analyze({ metrics, scope, workloads }: ClusterSnapshot): Hypothesis[] {
  if (!metrics) return [];
  const queries = buildVolumeQueries(scope.namespace);

  function explain(room: MetricQuerySeries, of: 'bytes' | 'inodes'): Hypothesis[] {
    const { namespace, persistentvolumeclaim: claim = '' } = room.labels;
    const forecast = (of === 'bytes' ? (metrics?.of(queries.secondsLeft) ?? []) : []).find(
      ({ labels }) => labels.namespace === namespace && labels.persistentvolumeclaim === claim,
    );
    const [free = 1] = room.values;
    const leftMs = (forecast?.values[0] ?? Infinity) * SECOND_MS;
    const isSoon = leftMs < HORIZON_MS;
    if (free >= NEARLY_FULL && !isSoon) return [];
    return workloads
      .filter(({ resource }) => resource.namespace === namespace)
      .flatMap((workload) => {
        const path = findWritablePath(workload, claim);
        if (!path) return [];
        return {
          cause: 'volume-full',
          resource: workload.resource,
          // A volume that still has room does not explain a present failure.
          certainty: free < NEARLY_FULL ? 'confirmed' : 'possible',
          rootCause: messages.volumeFillingMessage(claim, path, of, 1 - free, isSoon && free > 0 ? leftMs : undefined),
          evidence: [room.quote, ...(forecast && isSoon ? [forecast.quote] : [])],
          advice: [
            { action: messages.adviseExpandClaim(claim, path), kubectl: `describe pvc ${claim} -n ${namespace}` },
          ],
        };
      });
  }
  return (['bytes', 'inodes'] as const).flatMap((of) => metrics.of(queries[of]).flatMap((room) => explain(room, of)));
}

export const volumeFillingAnalyzer: Analyzer = {
  metricQueries({ scope }) {
    const { bytes, inodes, secondsLeft } = buildVolumeQueries(scope.namespace);
    return [
      { name: 'volume-free-bytes', expression: bytes },
      { name: 'volume-free-inodes', expression: inodes },
      { name: 'volume-seconds-left', expression: secondsLeft },
    ];
  },
  analyze,
};
