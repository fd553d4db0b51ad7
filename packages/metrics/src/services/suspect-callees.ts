// Looks behind the service where trouble seems to start, at what it uses that its request metrics cannot show.
import { toObjectKey } from '@dod/cluster';
import { SECOND_MS } from '@dod/runtime';
import type { MetricCheckResult } from '../checks/run-checks.ts';
import type { MetricEvidenceRequest, WorkloadFacts } from '../evidence-source.ts';
import type { PrometheusReader } from '../prometheus/reader.ts';
import type { ServiceFault } from './classify-fault.ts';
import type { FaultOrigin } from './find-fault-origins.ts';
import { type LevelShift, splitSamplesAt } from './level-shifts.ts';
import { isMeasuredSince, MIN_CLEAR_SYMPTOM_STRENGTH } from './symptoms.ts';
import type { ServiceSeries } from './telemetry-types.ts';

export interface SlowDatabase {
  database: WorkloadFacts;
  cause: string;
  answer: MetricCheckResult;
  /** The rise in its client's latency. */
  shift: LevelShift;
}

/** One metric of each exporter. It finds the exporter's instances, and selects the checks to ask. */
const DATABASE_METRICS = ['pg_locks_count', 'mysql_global_status_queries', 'redis_commands_total'];
const SLOWING_CAUSES = new Set(['database-locks', 'slow-queries']);
const MAX_INSTANCES = 2;
/** What was already so this many seconds before the slowness does not account for it. */
const BEFORE_ONSET = 180;
/** A release reaches its callers within this many seconds. */
const AFTER_RELEASE = 120;

export function listCallees(workload: WorkloadFacts | undefined, all: WorkloadFacts[]): WorkloadFacts[] {
  const called = new Set(workload?.calls.map(toObjectKey));
  return all.filter((one) => one !== workload && called.has(toObjectKey(one.resource)));
}

/** The one callee that was released just before the errors. It may answer wrongly, and show no error itself. */
export function findRecentlyReleasedCallee(
  { kind, symptom }: ServiceFault,
  callees: WorkloadFacts[],
): WorkloadFacts | undefined {
  if (kind !== 'errors' && kind !== 'code') return undefined;
  const step = symptom.shift?.series.step ?? 0;
  const [only, ...others] = callees.filter(({ rollout }) => {
    const delay = symptom.since - Number(rollout?.at) / SECOND_MS;
    return delay >= -step && delay <= AFTER_RELEASE + step;
  });
  return others.length === 0 ? only : undefined;
}

/** The services that are usually timed, and whose samples would say where a slowness with no known cause lies. */
export function listUnmeasuredSuspects(
  { service, callees }: FaultOrigin,
  { kind, symptom: { shift, since } }: ServiceFault,
  series: ServiceSeries[],
): string[] {
  if (kind !== 'latency' || !shift) return [];
  const timed = series.filter(({ signal }) => signal === 'latency');
  const listServed = (name: string): ServiceSeries[] =>
    timed.filter((one) => one.service === name && one.side !== 'client');
  const isSeenOnlyByCaller = shift.series.service !== service;
  const own = isSeenOnlyByCaller ? listServed(service) : [];
  const silent = callees.filter((callee) => {
    const all = [...listServed(callee), ...timed.filter(({ side, peer }) => side === 'client' && peer === callee)];
    return all.length > 0 && all.every((one) => splitSamplesAt(one, since).after.length === 0);
  });
  return [...(own.length > 0 && !own.some((one) => isMeasuredSince(one, since)) ? [service] : []), ...silent];
}

/** An exporter belongs to a workload if it runs in its pod, or is scraped through its Service. */
async function listExporters(
  prometheus: PrometheusReader,
  callees: WorkloadFacts[],
  now: number,
): Promise<{ database: WorkloadFacts; metric: string; labels: Record<string, string> }[]> {
  const known = new Set(await prometheus.metricNames());
  const found = await Promise.all(
    DATABASE_METRICS.filter((metric) => known.has(metric)).map(async (metric) => {
      const query = `count by (namespace, pod, service, instance) (${metric})`;
      return ((await prometheus.instant('database exporters', query, now)) ?? []).flatMap(({ labels }) => {
        const database = callees.find(
          ({ resource, pods, services }) =>
            resource.namespace === labels.namespace &&
            (pods.includes(labels.pod ?? '') || services.includes(labels.service ?? '')),
        );
        return database && labels.instance ? { database, metric, labels } : [];
      });
    }),
  );
  return found.flat().slice(0, MAX_INSTANCES);
}

/** A database of a slow service in which locks or slow queries have newly appeared. */
export async function findSlowDatabase(
  { prometheus }: MetricEvidenceRequest,
  { origin, fault, callees, now }: { origin: FaultOrigin; fault: ServiceFault; callees: WorkloadFacts[]; now: number },
): Promise<SlowDatabase | undefined> {
  const shift = origin.symptoms.find(
    (one) => one.kind === 'latency' && one.shift && one.strength >= MIN_CLEAR_SYMPTOM_STRENGTH,
  )?.shift;
  const isUnexplained = fault.kind === 'latency' || fault.kind === 'errors';
  if (!prometheus || !shift || !isUnexplained || callees.length === 0) return undefined;
  const exporters = await listExporters(prometheus, callees, now);
  if (exporters.length === 0) return undefined;

  // The parser is loaded only when there is something to ask.
  const [{ runCheckQueries: askQuestions }, { selectChecks }] = await Promise.all([
    import('../checks/run-checks.ts'),
    import('../checks/index.ts'),
  ]);
  const found = await Promise.all(
    exporters.map(async ({ database, metric, labels }) => {
      const checks = selectChecks([metric], []).map((check) => ({
        ...check,
        questions: check.questions.filter(({ cause = '' }) => SLOWING_CAUSES.has(cause)),
      }));
      const askAt = (at: number): Promise<MetricCheckResult[]> => {
        const then: PrometheusReader = { ...prometheus, instant: (name, query) => prometheus.instant(name, query, at) };
        return askQuestions(then, database.resource.name, checks, labels, (error) => {
          throw error;
        });
      };
      const answers = await askAt(now);
      const earlier = answers.length > 0 ? await askAt(shift.since - BEFORE_ONSET) : [];
      const answer = answers.find(({ cause }) => earlier.every((one) => one.cause !== cause));
      return answer?.cause ? { database, cause: answer.cause, answer, shift } : [];
    }),
  );
  return found.flat()[0];
}
