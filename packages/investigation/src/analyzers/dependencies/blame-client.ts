// For analyzers that blame a client for its own settings.

import { crashedWithoutCallError } from '../../checks/call-errors.ts';
import { listFailingContainers } from '../../checks/pod-health.ts';
import { hasNoUnhealthyPods } from '../../checks/workloads.ts';
import { hasOverdueOrRestartedPods } from '../../graph/failure-evidence.ts';
import { detectDatabaseEngine, parseDatabaseEngine } from '../../graph/workload-roles.ts';
import type {
  ClusterSnapshot,
  Hypothesis,
  HypothesisWithoutResource,
  SpecChangeFilter,
  Workload,
} from '../../types/index.ts';
import { addSettingRollback, createChangedFieldFilter } from '../shared-fixes.ts';

/** Runs a rule on each client. A healthy database is skipped, since it logs the failures of its clients and peers. */
export const analyzeEachClient =
  (explain: (client: Workload, snapshot: ClusterSnapshot) => Hypothesis[]) =>
  (snapshot: ClusterSnapshot): Hypothesis[] =>
    snapshot.workloads
      .filter((one) => one.pods.length > 0 && (!detectDatabaseEngine(one) || hasOverdueOrRestartedPods(one, snapshot)))
      .flatMap((client) => explain(client, snapshot));

/** Programs carry on without the collectors of their traces and metrics. */
export const isTelemetryAddress = (name: string): boolean =>
  /otel|otlp|jaeger|zipkin|trac(?:e|ing)|statsd|collector|telemetry|skywalking|sentry|datadog|metrics|\bapm/i.test(
    name,
  );

export const mentionsDatabase = (text: string): boolean =>
  /jdbc|sql|datasource|database|communications link|(?<![a-z])db(?![a-z])/i.test(text) ||
  parseDatabaseEngine(text) !== undefined;

const MIN_SIBLINGS = 2;

/** Whether healthy workloads use the same host, with no DNS error in their logs. */
export function hostResolvesForOtherWorkloads(
  host: string,
  { allWorkloads, graph, workloadLogs, callErrorsOf }: ClusterSnapshot,
): boolean {
  const users = allWorkloads.filter((one) => graph.hasAddress(one, host));
  const resolving = users.filter(
    (one) =>
      hasNoUnhealthyPods(one) && workloadLogs(one).length > 0 && !callErrorsOf(one).some(({ kind }) => kind === 'dns'),
  );
  return resolving.length >= Math.max(MIN_SIBLINGS, users.length / 2);
}

export const isEnvChange = createChangedFieldFilter(/^env/);

/** A client that crashes of something else is not explained by a setting that merely looks wrong. */
export function blameClient(
  client: Workload,
  snapshot: ClusterSnapshot,
  couldCause: SpecChangeFilter,
  explanation: HypothesisWithoutResource,
): Hypothesis[] {
  const crashLogs = client.unhealthy.flatMap((pod) =>
    listFailingContainers(pod, snapshot.now).flatMap(({ status }) => snapshot.containerLogs(pod, status.name)),
  );
  const hasOtherFault = snapshot.callErrorsOf(client).length === 0 && crashLogs.some(crashedWithoutCallError);
  const { resource } = client;
  return hasOtherFault
    ? []
    : [{ ...addSettingRollback(explanation, client, snapshot, couldCause), resource, makesUnreachable: [resource] }];
}
