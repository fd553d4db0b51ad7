import { keyOf, type Labels, type Selector, type Service, selects } from '@dod/cluster';
import { type Analyzer, type Hypothesis, quote, type Scene } from '../../analyzer.ts';
import { failuresToReach, quoteTroubles } from '../../graph/corroboration.ts';
import { resembles } from '../../graph/names.ts';
import { declaredPorts } from '../../graph/ports.ts';
import type { Patient } from '../../stages/patients.ts';
import { labelsOf } from '../../stages/scope.ts';
import * as words from '../../words/routing.ts';
import { servicesIn } from './services.ts';

/** How nearly some labels meet a selector, from 0 to 1. */
function nearness(selector: Selector, labels: Labels): number {
  const points = selector.map((term) => {
    if (selects([term], labels)) return 1;
    const [wanted = ''] = term.values;
    return resembles(labels[term.key] ?? '', wanted) || Object.values(labels).includes(wanted) ? 0.9 : 0;
  });
  return points.reduce<number>((sum, one) => sum + one, 0) / selector.length;
}

/** The workload that the Service was made for: its namesake, or the one that it all but selects. */
function intendedBy(
  { name, namespace }: Service,
  selector: Selector,
  { neighbours, graph }: Scene,
): Patient | undefined {
  return neighbours
    .filter(
      ({ resource, pods }) => resource.namespace === namespace && pods.length > 0 && !resource.kind.endsWith('Job'),
    )
    .map((patient) => ({
      patient,
      score:
        Math.max(0, ...labelsOf(patient).map((labels) => nearness(selector, labels))) +
        Number(patient.resource.name === name),
    }))
    .filter(({ score }) => score >= 0.5)
    .sort(
      (one, other) =>
        other.score - one.score || graph.servicesOf(one.patient).length - graph.servicesOf(other.patient).length,
    )[0]?.patient;
}

function explain(service: Service, scene: Scene): Hypothesis[] {
  const { graph, listed, scope } = scene;
  const { selector, namespace, name } = service;
  if (!selector?.length || service.type === 'ExternalName' || graph.serversOf(service).length > 0) return [];
  const pods = listed('Pod', namespace);
  if (!pods?.every(({ labels }) => labels && !selects(selector, labels))) return [];

  // A Service that nobody calls is a leftover, or stands ready for a role or a colour that no pod has just now.
  const intended = intendedBy(service, selector, scene);
  const failures = failuresToReach(service, scene);
  const isRouted = listed('Ingress', namespace)?.some(({ routes }) => routes?.some((route) => route.service === name));
  const isAsked =
    scope.target !== undefined && keyOf({ ...scope.target, namespace: scope.namespace }) === keyOf(service);
  const isCalled = graph.dependentsOf(service).length > 0;
  const isStranded = intended && (intended.resource.name === name || graph.servicesOf(intended).length === 0);
  if (!(failures.length > 0 || isRouted || isAsked || isStranded || (intended && isCalled))) return [];

  const [labels] = intended ? labelsOf(intended) : [];
  return [
    {
      cause: 'service-selector',
      resource: service,
      confidence: !intended ? 0.7 : failures.length > 0 || isCalled || isRouted ? 0.95 : 0.85,
      rootCause: words.selectsNothing(name, selector, intended?.resource.name, labels),
      evidence: [...quote(service, ...selector.flatMap(({ values }) => values)), ...quoteTroubles(failures)],
      advice: [words.correctSelector(service)],
      disturbs: intended ? [intended.resource] : [],
      cutsOff: [service],
    },
  ];
}

/** It selects a workload that has a Service of its own name, and leaves its own namesake with none. */
function crossed(service: Service, scene: Scene): Hypothesis[] {
  const { graph, neighbours } = scene;
  const { name, namespace, selector, ports } = service;
  const [actual, ...others] = graph.serversOf(service);
  const intended = neighbours.find(({ resource }) => resource.name === name && resource.namespace === namespace);
  if (!selector || !actual || others.length > 0 || !intended?.pods.length || graph.servicesOf(intended).length > 0)
    return [];
  const serves = (one: Patient): boolean =>
    declaredPorts(one).some((declared) => ports?.some(({ target }) => target === String(declared.port)));
  // A switch to another colour or version keeps the port.
  if (!serves(intended) || serves(actual)) return [];
  return [
    {
      cause: 'service-selector',
      resource: service,
      confidence: 0.95,
      rootCause: words.selectsAnother(name, selector, actual.resource.name),
      evidence: quote(service, ...selector.flatMap(({ values }) => values)),
      advice: [words.correctSelector(service)],
      disturbs: [intended.resource],
      cutsOff: [service],
    },
  ];
}

export const serviceSelector: Analyzer = {
  analyze: (scene) => servicesIn(scene).flatMap((service) => [...explain(service, scene), ...crossed(service, scene)]),
};
