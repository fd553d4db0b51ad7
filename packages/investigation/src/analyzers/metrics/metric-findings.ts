// Brings what metrics and traces showed into the same ranking as what the cluster did.

import type { ObjectRef } from '@dod/cluster';
import type { MetricFinding } from '@dod/metrics';
import { findRecentSpecRollout } from '../../checks/recent-rollouts.ts';
import type { Analyzer, Cause, Certainty, ClusterSnapshot, Hypothesis } from '../../types/index.ts';
import { addRollbackAdvice } from '../shared-fixes.ts';

/** A measurement is one direct sign, so it ranks below what Kubernetes or the program states outright. */
const CERTAINTY: Record<MetricFinding['certainty'], Certainty> = {
  confirmed: 'strong',
  likely: 'likely',
  symptom: 'none',
};

/** Metrics know a service or a host only by a name. The cluster may know the workload or the node behind it. */
function resolveResource(ref: ObjectRef, { allWorkloads, graph, nodes }: ClusterSnapshot): ObjectRef {
  if (ref.kind === 'Host') {
    const node = nodes.find(({ name, addresses }) => name === ref.name || addresses?.includes(ref.name));
    return node ? { kind: 'Node', name: node.name } : ref;
  }
  if (ref.kind !== 'Service' && ref.kind !== 'Workload') return ref;
  const near = allWorkloads.filter(({ resource }) => !ref.namespace || resource.namespace === ref.namespace);
  const named = near.filter(({ resource }) => resource.name === ref.name);
  const [only, ...others] =
    named.length > 0 ? named : near.filter((one) => graph.servicesOf(one).some(({ name }) => name === ref.name));
  return only && others.length === 0 ? only.resource : ref;
}

/** A Deployment's rollback leaves its ConfigMaps as they are, so a release that changed them needs another way back. */
function correctRollback(hypothesis: Hypothesis, { findWorkload, now }: ClusterSnapshot): Hypothesis {
  const workload = hypothesis.fix?.[0]?.type === 'rollback' ? findWorkload(hypothesis.resource) : undefined;
  const rollout = workload && findRecentSpecRollout(workload, now);
  if (!workload || !rollout?.configuration.length) return hypothesis;
  const { advice, fix, evidence } = addRollbackAdvice(
    { ...hypothesis, advice: [] },
    { ...workload, rollout },
    rollout.changes,
    now,
  );
  return { ...hypothesis, advice, fix, evidence };
}

export const metricFindingsAnalyzer: Analyzer = {
  analyze: (snapshot) =>
    (snapshot.metrics?.findings ?? [])
      .map((finding, metricRank) => ({
        ...finding,
        metricRank,
        cause: finding.cause as Cause,
        certainty: CERTAINTY[finding.certainty],
        resource: resolveResource(finding.resource, snapshot),
        affects: (finding.affects ?? []).map((ref) => resolveResource(ref, snapshot)),
      }))
      .map((hypothesis) => correctRollback(hypothesis, snapshot)),
};
