import { type Autoscaler, keyOf, type Service, selects } from '@dod/cluster';
import { describeTarget } from '@dod/procedures';
import { DAY } from '@dod/runtime';
import { type Analyzer, type Hypothesis, quote, type Scene } from '../../analyzer.ts';
import { argumentsFor } from '../../remedies.ts';
import { elapsed } from '../../signs/health.ts';
import type { Patient } from '../../stages/patients.ts';
import { labelsOf } from '../../stages/scope.ts';
import * as words from '../../words/scaled-to-zero.ts';

const SPARE = /^(.+)-(?:preview|canary|blue|green|standby)$/;

const isAtZero = ({ workload }: Patient): boolean => workload?.desired === 0 && workload.kind !== 'DaemonSet';

/** KEDA and Knative stop an idle workload, and start it again when there is work. */
function isParked({ workload }: Patient, autoscaler: Autoscaler | undefined): boolean {
  const labels = Object.keys({ ...workload?.labels, ...autoscaler?.labels });
  return (
    autoscaler?.minReplicas === 0 ||
    autoscaler?.name.startsWith('keda-hpa-') ||
    labels.some((label) => /\.(?:keda\.sh|knative\.dev)\//.test(label))
  );
}

function routesTo({ name, selector }: Service, patient: Patient): boolean {
  const labels = labelsOf(patient);
  if (selector === undefined || labels.length === 0) return name === patient.resource.name;
  return selector !== null && labels.some((one) => selects(selector, one));
}

/** A Service that another workload serves, as after a blue-green switch, does not need this one. */
function strandedService(patient: Patient, scene: Scene): Service | undefined {
  const { namespace } = patient.resource;
  const others = scene.neighbours.filter((one) => one.resource.namespace === namespace && !isAtZero(one));
  return scene
    .listed('Service', namespace)
    ?.find((service) => routesTo(service, patient) && !others.some((other) => routesTo(service, other)));
}

/** Something calls it, routes to it from outside, or alerts about its workload. */
function isMissed({ resource }: Patient, service: Service, { graph, listed, alertsAbout }: Scene): boolean {
  const routes = (listed('Ingress', resource.namespace) ?? []).flatMap((one) => one.routes ?? []);
  return (
    graph.dependentsOf(service).length > 0 ||
    service.type !== 'ClusterIP' ||
    alertsAbout(resource).length > 0 ||
    routes.some((route) => route.service === service.name)
  );
}

/** The idle half of a blue-green or canary release has a Service of its own, beside the one that takes the traffic. */
function isIdleHalf({ name, namespace }: Service, { listed, neighbours }: Scene): boolean {
  const main = listed('Service', namespace)?.find((one) => one.name === SPARE.exec(name)?.[1]);
  return neighbours.some(
    (one) => main && one.resource.namespace === namespace && !isAtZero(one) && routesTo(main, one),
  );
}

/** It was stopped long ago, in a namespace whose settings show who calls whom. */
function isRetired({ workload, resource }: Patient, scene: Scene): boolean {
  const { graph, listed, now } = scene;
  if (!workload || (elapsed(workload.createdAt, now) ?? 0) < DAY || scene.eventsOf(workload)?.length !== 0)
    return false;
  const isCalled = (one: Service): boolean => graph.dependentsOf(one).length > 0;
  const services = listed('Service', resource.namespace) ?? [];
  return services.filter(isCalled).length >= services.length / 2;
}

function explain(patient: Patient, scene: Scene): Hypothesis[] {
  const { resource, workload } = patient;
  const { kind, namespace, name } = workload ?? {};
  if (!namespace || !name || (kind !== 'Deployment' && kind !== 'StatefulSet')) return [];
  const autoscaler = scene
    .listed('HorizontalPodAutoscaler', namespace)
    ?.find(({ target }) => target && keyOf(target) === keyOf(resource));
  const service = strandedService(patient, scene);
  const wasAskedAbout = scene.scope.target && scene.asked.includes(patient) && scene.asked.every(isAtZero);
  const isNeeded =
    service && (isMissed(patient, service, scene) || !(isRetired(patient, scene) || isIdleHalf(service, scene)));
  if (isParked(patient, autoscaler) || !(wasAskedAbout || isNeeded)) return [];

  const replicas = autoscaler?.minReplicas ?? 1;
  const action = words.scaleUp(describeTarget(resource), replicas);
  const kubectl = `scale ${argumentsFor(resource)} --replicas=${replicas}`;
  return [
    {
      cause: 'scaled-to-zero',
      resource,
      confidence: service ? 0.9 : 0.7,
      rootCause: words.rootCause(`${kind} ${name}`, service?.name),
      evidence: [...quote(workload, name), ...quote(service, service?.name)],
      advice: [{ action, kubectl, risk: words.MAY_BE_DELIBERATE }],
      // An operator would only scale it down again.
      fix: workload?.owner ? [] : [{ type: 'scale', target: { kind, namespace, name }, replicas }],
      affects: service ? [service] : [],
    },
  ];
}

export const scaledToZero: Analyzer = {
  surveys: ({ neighbours }) => (neighbours.some(isAtZero) ? ['Service', 'HorizontalPodAutoscaler'] : []),
  watches: ({ neighbours }) => neighbours.filter(isAtZero).flatMap(({ workload }) => workload ?? []),
  analyze: (scene) => scene.neighbours.filter(isAtZero).flatMap((patient) => explain(patient, scene)),
};
