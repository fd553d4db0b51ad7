// Merges the logs of a service's pods, so that their lines before and after an onset can be compared.
import { SECOND_MS } from '@dod/runtime';
import type { WorkloadFacts } from '../evidence-source.ts';
import { findWorkloadService } from './resource-metrics.ts';
import type { ServiceNameRegistry } from './service-names.ts';
import type { Telemetry } from './telemetry-types.ts';

const MIN_HISTORY_SECONDS = 30;

/**
 * Only the end of each log was read. A log that begins after the onset is left out, and the others are cut to the
 * period that they all cover, since lines would otherwise seem to appear where a log begins.
 */
export function mergePodLogs(workloads: WorkloadFacts[], names: ServiceNameRegistry, onset: number): Telemetry['logs'] {
  const latestStart = (onset - MIN_HISTORY_SECONDS) * SECOND_MS;
  const merged = workloads.flatMap((workload): [string, string][] => {
    const logs = (workload.logs ?? [])
      .map(({ lines, times }) => lines.map((line, index) => ({ line, time: times?.[index] ?? Number.NaN })))
      .map((lines) => lines.filter(({ time }) => Number.isFinite(time)))
      .filter(([first]) => first && first.time <= latestStart);
    if (logs.length === 0) return [];
    const start = Math.max(...logs.map(([first]) => first?.time ?? 0));
    const lines = logs
      .flat()
      .filter(({ time }) => time >= start)
      .sort((one, other) => one.time - other.time)
      .map(({ time, line }) => `${new Date(time).toISOString()} ${line}`);
    const { name, namespace } = workload.resource;
    return [[findWorkloadService(workload, names) ?? names.add(name, namespace), lines.join('\n')]];
  });
  return Object.fromEntries(merged);
}
