// What a workload is configured with, wherever that is written.

import type { ConfigMap, Observed, PodSpec } from '@dod/cluster';
import { secretsOf } from '../signs/references.ts';
import type { Patient } from '../stages/patients.ts';

export interface Setting {
  origin: 'env' | 'command' | 'file';
  /** The variable, the container whose command it is, or the ConfigMap's key. */
  name: string;
  value: string;
  /** Where it is written. */
  from: Observed;
  configMap?: string;
}

/** The spec that its next pod will have, and the object to quote it from. */
export function specOf({ workload, pods: [pod] }: Patient): { spec: PodSpec; from: Observed } | undefined {
  if (workload?.template?.containers.some(({ env }) => env)) return { spec: workload.template, from: workload };
  return pod?.spec && { spec: pod.spec, from: pod };
}

export function settingsOf(patient: Patient, configMaps: ConfigMap[]): Setting[] {
  const written = specOf(patient);
  if (!written) return [];
  const { spec, from } = written;

  function entriesOf(source: { kind: string; name: string }, origin: Setting['origin']): Setting[] {
    const map = source.kind === 'ConfigMap' ? configMaps.find(({ name }) => name === source.name) : undefined;
    if (!map?.data) return [];
    return Object.entries(map.data).map(([name, value]) => ({ origin, name, value, from: map, configMap: map.name }));
  }

  const ofContainers = spec.containers.flatMap(({ name: container, command, env = [], envFrom = [] }): Setting[] => {
    const variables = new Map(envFrom.flatMap((source) => entriesOf(source, 'env')).map((one) => [one.name, one]));
    for (const { name, value = '', from: source } of env) {
      const setting: Setting | undefined = source
        ? entriesOf(source, 'env').find((one) => 'key' in source && one.name === source.key)
        : { origin: 'env', name, value, from };
      if (setting) variables.set(name, { ...setting, name });
      else variables.delete(name);
    }
    return [
      ...variables.values(),
      ...(command ? [{ origin: 'command' as const, name: container, value: command, from }] : []),
    ];
  });
  const files = (spec.volumes ?? []).flatMap((volume) => volume.from.flatMap((source) => entriesOf(source, 'file')));
  return [...ofContainers, ...files];
}

export const secretsReadBy = (patient: Patient): string[] => secretsOf(specOf(patient)?.spec);
