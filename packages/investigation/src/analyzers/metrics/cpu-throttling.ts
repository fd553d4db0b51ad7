import { findContainer, toObjectKey } from '@dod/cluster';
import { describeTarget, parseQuantity } from '@dod/procedures';
import { groupBy } from '@dod/runtime';
import { quoteEvidence } from '../../checks/evidence-quotes.ts';
import { getWorkloadRef, isJobOrCronJob } from '../../checks/workloads.ts';
import { formatContainerName, formatKubectlRef } from '../../messages/format.ts';
import * as messages from '../../messages/resource-usage.ts';
import { REPLACES_PODS_RISK } from '../../messages/rollout.ts';
import type { Analyzer, ClusterSnapshot, Hypothesis, MetricQuerySeries } from '../../types/index.ts';
import { buildServiceCallMap, includeTransitiveCallers } from '../performance/call-map.ts';
import { getPatchTarget } from '../shared-fixes.ts';
import { buildThrottlingQueries, RATE_WINDOW_MINUTES } from './kubelet-promql.ts';

/** A container that works in short bursts is throttled often, and is not short of CPU. */
const MIN_SHARE_OF_LIMIT = 0.8;

const getPodKey = ({ labels }: MetricQuerySeries): string =>
  toObjectKey({ kind: 'Pod', namespace: labels.namespace, name: labels.pod ?? '' });

function analyze(snapshot: ClusterSnapshot): Hypothesis[] {
  const { metrics, scope, workloads, alertsAbout } = snapshot;
  if (!metrics) return [];
  const queries = buildThrottlingQueries(scope.namespace);
  const shares = groupBy(metrics.of(queries.share), getPodKey);
  const usage = groupBy(metrics.of(queries.cores), getPodKey);
  // A batch job is meant to use all that it is given.
  const servers = workloads.filter((workload) => !isJobOrCronJob(workload));

  return servers.flatMap((workload) =>
    workload.pods.flatMap((pod) =>
      (shares.get(toObjectKey(pod)) ?? []).flatMap((share): Hypothesis | [] => {
        const spec = findContainer(pod.spec, share.labels.container);
        const used = usage.get(toObjectKey(pod))?.find(({ labels }) => labels.container === spec?.name);
        const limit = spec?.limits?.cpu;
        const [cores = 0] = used?.values ?? [];
        if (!used || !limit || spec.role === 'init' || cores < MIN_SHARE_OF_LIMIT * parseQuantity(limit)) return [];

        const { resource } = workload;
        const cpu = `${Math.round(2000 * parseQuantity(limit))}m`;
        const action = messages.adviseRaiseCpuLimit(describeTarget(resource), spec.name, cpu);
        const template = findContainer(workload.controller?.template, spec.name);
        const target = template?.limits?.cpu === limit ? getPatchTarget(workload) : undefined;
        const kubectl = `set resources ${formatKubectlRef(resource)} -c ${spec.name} --limits=cpu=${cpu}`;
        return {
          cause: 'cpu-saturated',
          resource,
          certainty: 'confirmed',
          mayAffect: [...includeTransitiveCallers([workload], buildServiceCallMap(snapshot))]
            .filter((one) => one !== workload && alertsAbout(one.resource).length > 0)
            .map(getWorkloadRef),
          rootCause: messages.cpuThrottledMessage(
            formatContainerName(spec.name, spec.role),
            limit,
            cores,
            share.values[0] ?? 0,
            RATE_WINDOW_MINUTES,
          ),
          evidence: [share.quote, used.quote, ...quoteEvidence(pod, limit)],
          advice: [target ? { action, kubectl, risk: REPLACES_PODS_RISK } : { action }],
          fix: target ? [{ type: 'set_resources', target, container: spec.name, limits: { cpu } }] : [],
        };
      }),
    ),
  );
}

export const cpuThrottlingAnalyzer: Analyzer = {
  metricQueries: ({ scope }) =>
    Object.entries(buildThrottlingQueries(scope.namespace)).map(([name, expression]) => ({
      name: `throttled-${name}`,
      expression,
    })),
  analyze,
};
