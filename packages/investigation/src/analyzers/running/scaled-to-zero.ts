import { type Autoscaler, matchesSelector, type Service, toObjectKey } from '@dod/cluster';
import { describeTarget } from '@dod/procedures';
import { DAY_MS } from '@dod/runtime';
import { quoteEvidence } from '../../checks/evidence-quotes.ts';
import { elapsedMs } from '../../checks/pod-health.ts';
import { listPodLabelSets } from '../../checks/workloads.ts';
import { formatKubectlRef } from '../../messages/format.ts';
import * as messages from '../../messages/running-failures.ts';
import type { Analyzer, ClusterSnapshot, Hypothesis, Workload } from '../../types/index.ts';

const SPARE = /^(.+)-(?:preview|canary|blue|green|standby)$/;

const isAtZero = ({ controller }: Workload): boolean => controller?.desired === 0 && controller.kind !== 'DaemonSet';

/** KEDA and Knative stop an idle workload, and start it again when there is work. */
function isAutoscaledToZero({ controller }: Workload, autoscaler: Autoscaler | undefined): boolean {
  const labels = Object.keys({ ...controller?.labels, ...autoscaler?.labels });
  return (
    autoscaler?.minReplicas === 0 ||
    autoscaler?.name.startsWith('keda-hpa-') ||
    labels.some((label) => /\.(?:keda\.sh|knative\.dev)\//.test(label))
  );
}

function routesTo({ name, selector }: Service, workload: Workload): boolean {
  const labels = listPodLabelSets(workload);
  if (selector === undefined || labels.length === 0) return name === workload.resource.name;
  return selector !== null && labels.some((one) => matchesSelector(selector, one));
}

/** A Service that another workload serves, as after a blue-green switch, does not need this one. */
function findServiceWithoutPods(workload: Workload, snapshot: ClusterSnapshot): Service | undefined {
  const { namespace } = workload.resource;
  const others = snapshot.allWorkloads.filter((one) => one.resource.namespace === namespace && !isAtZero(one));
  return snapshot
    .listed('Service', namespace)
    ?.find((service) => routesTo(service, workload) && !others.some((other) => routesTo(service, other)));
}

/** Whether something calls the Service, routes to it from outside, or alerts about its workload. */
function isInUse({ resource }: Workload, service: Service, { graph, listed, alertsAbout }: ClusterSnapshot): boolean {
  const routes = (listed('Ingress', resource.namespace) ?? []).flatMap((one) => one.routes ?? []);
  return (
    graph.dependentsOf(service).length > 0 ||
    (service.type ?? 'ClusterIP') !== 'ClusterIP' ||
    alertsAbout(resource).length > 0 ||
    routes.some((route) => route.service === service.name)
  );
}

/** The idle half of a blue-green or canary release has a Service of its own, beside the one that takes the traffic. */
function isIdleHalf({ name, namespace }: Service, { listed, allWorkloads }: ClusterSnapshot): boolean {
  const main = listed('Service', namespace)?.find((one) => one.name === SPARE.exec(name)?.[1]);
  return allWorkloads.some(
    (one) => main && one.resource.namespace === namespace && !isAtZero(one) && routesTo(main, one),
  );
}

/** It was stopped long ago, in a namespace whose settings show who calls whom. */
function isRetired({ controller, resource }: Workload, snapshot: ClusterSnapshot): boolean {
  const { graph, listed, now } = snapshot;
  if (
    !controller ||
    (elapsedMs(controller.createdAt, now) ?? 0) < DAY_MS ||
    snapshot.eventsOf(controller)?.length !== 0
  )
    return false;
  const isCalled = (one: Service): boolean => graph.dependentsOf(one).length > 0;
  const services = listed('Service', resource.namespace) ?? [];
  return services.filter(isCalled).length >= services.length / 2;
}

function explain(workload: Workload, snapshot: ClusterSnapshot): Hypothesis | [] {
  const { resource, controller } = workload;
  const { kind, namespace, name } = controller ?? {};
  if (!namespace || !name || (kind !== 'Deployment' && kind !== 'StatefulSet' && kind !== 'Rollout')) return [];
  const autoscaler = snapshot
    .listed('HorizontalPodAutoscaler', namespace)
    ?.find(({ target }) => target && toObjectKey(target) === toObjectKey(resource));
  const service = findServiceWithoutPods(workload, snapshot);
  const wasAskedAbout =
    snapshot.scope.target && snapshot.targeted.includes(workload) && snapshot.targeted.every(isAtZero);
  const isNeeded =
    service &&
    (isInUse(workload, service, snapshot) || !(isRetired(workload, snapshot) || isIdleHalf(service, snapshot)));
  if (isAutoscaledToZero(workload, autoscaler) || !(wasAskedAbout || isNeeded)) return [];

  const replicas = autoscaler?.minReplicas ?? 1;
  const action = messages.adviseScaleUp(describeTarget(resource), replicas);
  const kubectl = `scale ${formatKubectlRef(resource)} --replicas=${replicas}`;
  return {
    cause: 'scaled-to-zero',
    resource,
    certainty: service ? 'confirmed' : 'likely',
    rootCause: messages.scaledToZeroMessage(`${kind} ${name}`, service?.name),
    evidence: [...quoteEvidence(controller, name), ...quoteEvidence(service, service?.name)],
    advice: [{ action, kubectl, risk: messages.MAYBE_STOPPED_ON_PURPOSE_RISK }],
    // An operator would only scale it down again.
    fix: controller?.owner ? [] : [{ type: 'scale', target: { kind, namespace, name }, replicas }],
    affects: service ? [service] : [],
  };
}

export const scaledToZeroAnalyzer: Analyzer = {
  scopeKinds: ({ allWorkloads }) => (allWorkloads.some(isAtZero) ? ['Service', 'HorizontalPodAutoscaler'] : []),
  eventSources: ({ allWorkloads }) => allWorkloads.filter(isAtZero).flatMap(({ controller }) => controller ?? []),
  analyze: (snapshot) => snapshot.allWorkloads.filter(isAtZero).flatMap((workload) => explain(workload, snapshot)),
};
