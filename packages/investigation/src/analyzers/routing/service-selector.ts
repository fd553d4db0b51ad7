import { type LabelSelector, type Labels, matchesSelector, type Service, toObjectKey } from '@dod/cluster';
import { findListeningPorts } from '@dod/logs';
import { quoteCallErrors, quoteEvidence } from '../../checks/evidence-quotes.ts';
import { commandOrEnvMentionsPort } from '../../checks/listening-ports.ts';
import { getWorkloadRef, hasNoUnhealthyPods, isJobOrCronJob, listPodLabelSets } from '../../checks/workloads.ts';
import { listFailedCallsTo } from '../../graph/failure-evidence.ts';
import { isSimilarName } from '../../graph/name-matching.ts';
import { isPortName, listContainersWithSidecars, listDeclaredPorts } from '../../graph/service-ports.ts';
import * as messages from '../../messages/routing.ts';
import type { Analyzer, ClusterSnapshot, Hypothesis, Workload } from '../../types/index.ts';
import { listServicesInScope } from './services-in-scope.ts';

/** How nearly some labels meet a selector, from 0 to 1. */
function scoreSelectorMatch(selector: LabelSelector, labels: Labels): number {
  const points = selector.map((term) => {
    if (matchesSelector([term], labels)) return 1;
    const [wanted = ''] = term.values;
    return isSimilarName(labels[term.key] ?? '', wanted) || Object.values(labels).includes(wanted) ? 0.9 : 0;
  });
  return points.reduce<number>((sum, one) => sum + one, 0) / selector.length;
}

/** The workload that the Service was meant for: one with the same name, or one that its selector nearly matches. */
function guessIntendedWorkload(
  { name, namespace }: Service,
  selector: LabelSelector,
  { allWorkloads, graph }: ClusterSnapshot,
): Workload | undefined {
  return allWorkloads
    .filter(
      ({ resource, pods }) => resource.namespace === namespace && pods.length > 0 && !resource.kind.endsWith('Job'),
    )
    .map((workload) => ({
      workload,
      score:
        Math.max(0, ...listPodLabelSets(workload).map((labels) => scoreSelectorMatch(selector, labels))) +
        Number(workload.resource.name === name),
    }))
    .filter(({ score }) => score >= 0.5)
    .sort(
      (one, other) =>
        other.score - one.score || graph.servicesOf(one.workload).length - graph.servicesOf(other.workload).length,
    )[0]?.workload;
}

function explain(service: Service, snapshot: ClusterSnapshot): Hypothesis[] {
  const { graph, listed, scope } = snapshot;
  const { selector, namespace, name } = service;
  if (!selector?.length || service.type === 'ExternalName' || graph.serversOf(service).length > 0) return [];
  const pods = listed('Pod', namespace);
  if (!pods?.every(({ labels }) => labels && !matchesSelector(selector, labels))) return [];

  // A Service that nobody calls is a leftover, or stands ready for a role or a colour that no pod has just now.
  const intended = guessIntendedWorkload(service, selector, snapshot);
  const failures = listFailedCallsTo(service, snapshot);
  const isRouted = listed('Ingress', namespace)?.some(({ routes }) => routes?.some((route) => route.service === name));
  const isAsked =
    scope.target !== undefined && toObjectKey({ ...scope.target, namespace: scope.namespace }) === toObjectKey(service);
  const isCalled = graph.dependentsOf(service).length > 0;
  const isStranded = intended && (intended.resource.name === name || graph.servicesOf(intended).length === 0);
  if (!(failures.length > 0 || isRouted || isAsked || isStranded || (intended && isCalled))) return [];

  const [labels] = intended ? listPodLabelSets(intended) : [];
  return [
    {
      cause: 'service-selector',
      resource: service,
      certainty: !intended ? 'likely' : failures.length > 0 || isCalled || isRouted ? 'confirmed' : 'strong',
      rootCause: messages.selectsNoPodsMessage(name, selector, intended?.resource.name, labels),
      evidence: [...quoteEvidence(service, ...selector.flatMap(({ values }) => values)), ...quoteCallErrors(failures)],
      advice: [messages.adviseCorrectServiceSelector(service)],
      mayAffect: intended ? [intended.resource] : [],
      makesUnreachable: [service],
    },
  ];
}

/** The Service selects another workload, and the workload of its own name is left with no Service. */
function explainWrongWorkload(service: Service, snapshot: ClusterSnapshot): Hypothesis[] {
  const { graph, allWorkloads } = snapshot;
  const { name, namespace, selector, ports } = service;
  const [actual, ...others] = graph.serversOf(service);
  const intended = allWorkloads.find(({ resource }) => resource.name === name && resource.namespace === namespace);
  if (!selector || !actual || others.length > 0 || !intended?.pods.length || graph.servicesOf(intended).length > 0)
    return [];
  const serves = (one: Workload): boolean =>
    listDeclaredPorts(one).some((declared) => ports?.some(({ target }) => target === String(declared.port)));
  // A switch to another colour or version keeps the port.
  if (!serves(intended) || serves(actual)) return [];
  return [
    {
      cause: 'service-selector',
      resource: service,
      certainty: 'confirmed',
      rootCause: messages.selectsOtherWorkloadMessage(name, selector, actual.resource.name),
      evidence: quoteEvidence(service, ...selector.flatMap(({ values }) => values)),
      advice: [messages.adviseCorrectServiceSelector(service)],
      mayAffect: [intended.resource],
      makesUnreachable: [service],
    },
  ];
}

/** The selector also matches a worker, a Job or a cache of the same release, which then gets a share of the requests. */
function explainStrayPods(service: Service, snapshot: ClusterSnapshot): Hypothesis[] {
  const { graph, workloadLogs } = snapshot;
  const { name, selector, ports = [], ip } = service;
  const servers = graph.serversOf(service).filter(({ pods }) => pods.some(({ ready }) => ready));
  // A named target leaves out the pods that lack it, and a headless Service may be meant to list them all.
  const targets = ports.flatMap(({ target }) => (target && !isPortName(target) ? target : []));
  const [target] = targets;
  if (!selector || !target || servers.length < 2 || ip === 'None') return [];
  const serves = (one: Workload): boolean =>
    [...listDeclaredPorts(one), ...workloadLogs(one).flatMap(findListeningPorts)].some(({ port }) =>
      targets.includes(String(port)),
    );
  const mayServe = (one: Workload): boolean =>
    serves(one) ||
    listContainersWithSidecars(one).length === 0 ||
    listContainersWithSidecars(one).some(
      (spec) => !spec.ports || targets.some((port) => commandOrEnvMentionsPort(spec, Number(port))),
    );
  const stray = servers.find((one) => !mayServe(one));
  if (!stray || !servers.some(serves)) return [];
  const failures = listFailedCallsTo(service, snapshot);
  const isOtherKind = isJobOrCronJob(stray) || listDeclaredPorts(stray).length > 0;
  const isAlerted = servers.some(({ resource }) => snapshot.alertsAbout(resource).length > 0);
  const runsSameProgram = servers.filter(serves).some((one) => {
    const [ours, theirs] = [one, stray].map((workload) =>
      listContainersWithSidecars(workload).find(({ role }) => role === 'main'),
    );
    return ours?.image === theirs?.image && ours?.command === theirs?.command;
  });
  if (
    failures.length === 0 &&
    (runsSameProgram || !(isOtherKind || isAlerted || listContainersWithSidecars(stray).some(({ command }) => command)))
  )
    return [];
  return [
    {
      cause: 'service-selector',
      resource: service,
      detail: stray.resource.name,
      certainty: failures.length > 0 ? 'confirmed' : 'likely',
      rootCause: messages.selectsStrayPodsMessage(name, selector, stray.resource.name, target),
      evidence: [...quoteEvidence(service, ...selector.flatMap(({ values }) => values)), ...quoteCallErrors(failures)],
      advice: [messages.adviseNarrowServiceSelector(service)],
      mayAffect: servers.filter((one) => serves(one) && hasNoUnhealthyPods(one)).map(getWorkloadRef),
    },
  ];
}

export const serviceSelectorAnalyzer: Analyzer = {
  analyze: (snapshot) =>
    listServicesInScope(snapshot).flatMap((service) => [
      ...explain(service, snapshot),
      ...explainWrongWorkload(service, snapshot),
      ...explainStrayPods(service, snapshot),
    ]),
};
