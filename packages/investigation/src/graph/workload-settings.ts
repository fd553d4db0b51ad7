// What a workload is configured with, wherever that is written.

import type { ConfigMap, PodSpec, WithObservation } from '@dod/cluster';
import { listEnvSecretNames } from '../checks/config-references.ts';
import type { ConfigSetting, Workload } from '../types/index.ts';

/** The spec that the workload's next pod will have, and the object to quote it from. */
export function getPodSpecWithSource({
  controller,
  pods: [pod],
}: Workload): { spec: PodSpec; from: WithObservation } | undefined {
  if (controller?.template?.containers.some(({ env }) => env)) return { spec: controller.template, from: controller };
  return pod?.spec && { spec: pod.spec, from: pod };
}

export function listWorkloadSettings(workload: Workload, configMaps: ConfigMap[]): ConfigSetting[] {
  const written = getPodSpecWithSource(workload);
  if (!written) return [];
  const { spec, from } = written;

  function entriesOf(source: { kind: string; name: string }, origin: ConfigSetting['origin']): ConfigSetting[] {
    const map = source.kind === 'ConfigMap' ? configMaps.find(({ name }) => name === source.name) : undefined;
    if (!map?.data) return [];
    return Object.entries(map.data).map(([name, value]) => ({ origin, name, value, from: map, configMap: map.name }));
  }

  const ofContainers = spec.containers.flatMap(
    ({ name: container, command, env = [], envFrom = [] }): ConfigSetting[] => {
      const variables = new Map(envFrom.flatMap((source) => entriesOf(source, 'env')).map((one) => [one.name, one]));
      for (const { name, value = '', from: source } of env) {
        const entry = source && entriesOf(source, 'env').find((one) => 'key' in source && one.name === source.key);
        if (!source) variables.set(name, { origin: 'env', name, value, from });
        else if (entry) variables.set(name, { ...entry, name });
        else variables.delete(name);
      }
      return [
        ...variables.values(),
        ...(command ? [{ origin: 'command' as const, name: container, value: command, from }] : []),
      ];
    },
  );
  const files = (spec.volumes ?? []).flatMap((volume) => volume.from.flatMap((source) => entriesOf(source, 'file')));
  return [...ofContainers, ...files];
}

export const listWorkloadEnvSecretNames = (workload: Workload): string[] =>
  listEnvSecretNames(getPodSpecWithSource(workload)?.spec);
