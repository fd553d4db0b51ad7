import type { Ingress, ObjectRef, Service } from '@dod/cluster';
import { quoteEvidence } from '../../checks/evidence-quotes.ts';
import { getWorkloadRef, hasNoUnhealthyPods } from '../../checks/workloads.ts';
import { isSimilarName } from '../../graph/name-matching.ts';
import * as messages from '../../messages/routing.ts';
import type { Analyzer, ClusterSnapshot, Hypothesis } from '../../types/index.ts';
import { scopeKindsIfServicesExist } from './services-in-scope.ts';

/** Some controllers take the back end from an annotation, and say so in place of the port. */
const ELSEWHERE = 'use-annotation';

const labelledPorts = ({ ports = [] }: Service): string[] =>
  ports.map(({ name, port }) => (name ? `${port} (${name})` : String(port)));

const listHealthyServers = (services: Service[], graph: ClusterSnapshot['graph']): ObjectRef[] =>
  services
    .flatMap((service) => graph.serversOf(service))
    .filter(hasNoUnhealthyPods)
    .map(getWorkloadRef);

function explain(ingress: Ingress, services: Service[], { graph }: ClusterSnapshot): Hypothesis[] {
  return (ingress.routes ?? []).flatMap((route) => {
    if (!route.service || route.port === ELSEWHERE) return [];
    const service = services.find(({ name }) => name === route.service);
    const hasPort = service?.ports?.some(({ name, port }) => route.port === name || route.port === String(port));
    if (service && (hasPort !== false || service.type === 'ExternalName')) return [];
    const intended = service ?? services.find(({ name }) => isSimilarName(name, route.service));
    return {
      cause: 'ingress-broken',
      resource: ingress,
      detail: `${route.service}:${route.port}`,
      certainty: 'confirmed',
      rootCause: service
        ? messages.ingressPortMissingMessage(ingress.name, route, labelledPorts(service))
        : messages.ingressServiceMissingMessage(ingress.name, route, intended?.name),
      evidence: quoteEvidence(ingress, route.service, route.port),
      advice: [messages.adviseCorrectIngressRoute(ingress)],
      mayAffect: listHealthyServers(intended ? [intended] : [], graph),
    };
  });
}

/** Some controllers serve a class that has no object, and then the Ingress has an address. */
function explainMissingClass(ingress: Ingress, { listed, scope, graph }: ClusterSnapshot): Hypothesis[] {
  const { name, className, hasAddress, routes = [] } = ingress;
  const classes = listed('IngressClass', scope.namespace)?.map((one) => one.name);
  if (!className || hasAddress !== false || !classes || classes.includes(className)) return [];
  const behind = (listed('Service', ingress.namespace) ?? []).filter((one) =>
    routes.some(({ service }) => service === one.name),
  );
  return [
    {
      cause: 'ingress-broken',
      resource: ingress,
      detail: className,
      certainty: 'strong',
      rootCause: messages.ingressClassMissingMessage(name, className, classes),
      evidence: quoteEvidence(ingress, className),
      advice: [messages.adviseCorrectIngressClass(ingress)],
      mayAffect: listHealthyServers(behind, graph),
    },
  ];
}

/** A route to a Service or a port that is not there, or a class that is not. */
export const ingressAnalyzer: Analyzer = {
  scopeKinds: scopeKindsIfServicesExist('Ingress', 'IngressClass'),
  analyze: (snapshot) =>
    (snapshot.listed('Ingress', snapshot.scope.namespace) ?? []).flatMap((ingress) => {
      const services = snapshot.listed('Service', ingress.namespace);
      return [...(services ? explain(ingress, services, snapshot) : []), ...explainMissingClass(ingress, snapshot)];
    }),
};
