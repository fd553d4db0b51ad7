import { HOUR, SECOND } from '@dod/runtime';
import type { Analyzer, Hypothesis, Scene } from '../../analyzer.ts';
import type { Measurement } from '../../metrics/measure.ts';
import { volumeRoom } from '../../metrics/queries.ts';
import type { Patient } from '../../stages/patients.ts';
import * as words from '../../words/metrics.ts';

/** The thresholds of the stock alert KubePersistentVolumeFillingUp, so that the two agree. */
const NEARLY_FULL = 0.03;
const HORIZON_MS = 4 * 24 * HOUR;

/** Where a workload may write to a claim. */
function pathOf({ pods }: Patient, claim: string): string | undefined {
  return pods.flatMap(({ spec }) => {
    const volume = spec?.volumes?.find(({ from }) =>
      from.some(({ kind, name }) => kind === 'PersistentVolumeClaim' && name === claim),
    );
    const mounts = spec?.containers.flatMap((container) => container.mounts ?? []) ?? [];
    return mounts.filter((mount) => mount.volume === volume?.name && !mount.readOnly);
  })[0]?.path;
}

function analyze({ measured, scope, patients }: Scene): Hypothesis[] {
  if (!measured) return [];
  const queries = volumeRoom(scope.namespace);

  function explain(room: Measurement, of: 'bytes' | 'inodes'): Hypothesis[] {
    const { namespace, persistentvolumeclaim: claim = '' } = room.labels;
    const forecast = (of === 'bytes' ? (measured?.of(queries.secondsLeft) ?? []) : []).find(
      ({ labels }) => labels.namespace === namespace && labels.persistentvolumeclaim === claim,
    );
    const [free = 1] = room.values;
    const leftMs = (forecast?.values[0] ?? Infinity) * SECOND;
    const isSoon = leftMs < HORIZON_MS;
    if (free >= NEARLY_FULL && !isSoon) return [];
    return patients
      .filter(({ resource }) => resource.namespace === namespace)
      .flatMap((patient) => {
        const path = pathOf(patient, claim);
        if (!path) return [];
        return {
          cause: 'volume-full',
          resource: patient.resource,
          // A volume that still has room does not explain a present failure.
          confidence: free < NEARLY_FULL ? 0.9 : 0.6,
          rootCause: words.filling(claim, path, of, 1 - free, isSoon && free > 0 ? leftMs : undefined),
          evidence: [room.quote, ...(forecast && isSoon ? [forecast.quote] : [])],
          advice: [{ action: words.makeRoom(claim, path), kubectl: `describe pvc ${claim} -n ${namespace}` }],
        };
      });
  }
  return (['bytes', 'inodes'] as const).flatMap((of) => measured.of(queries[of]).flatMap((room) => explain(room, of)));
}

export const volumeFilling: Analyzer = {
  measures({ scope }) {
    const { bytes, inodes, secondsLeft } = volumeRoom(scope.namespace);
    return [
      { name: 'volume-free-bytes', expression: bytes },
      { name: 'volume-free-inodes', expression: inodes },
      { name: 'volume-seconds-left', expression: secondsLeft },
    ];
  },
  analyze,
};
