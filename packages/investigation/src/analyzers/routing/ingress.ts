import type { Ingress, Ref, Service } from '@dod/cluster';
import { type Analyzer, type Hypothesis, quote, type Scene } from '../../analyzer.ts';
import { resembles } from '../../graph/names.ts';
import * as words from '../../words/routing.ts';
import { besideServices } from './services.ts';

/** Some controllers take the back end from an annotation, and say so in place of the port. */
const ELSEWHERE = 'use-annotation';

const labelledPorts = ({ ports = [] }: Service): string[] =>
  ports.map(({ name, port }) => (name ? `${port} (${name})` : String(port)));

const soundServers = (services: Service[], graph: Scene['graph']): Ref[] =>
  services
    .flatMap((service) => graph.serversOf(service))
    .filter(({ ailing }) => ailing.length === 0)
    .map(({ resource }) => resource);

function explain(ingress: Ingress, services: Service[], { graph }: Scene): Hypothesis[] {
  return (ingress.routes ?? []).flatMap((route) => {
    if (!route.service || route.port === ELSEWHERE) return [];
    const service = services.find(({ name }) => name === route.service);
    const hasPort = service?.ports?.some(({ name, port }) => route.port === name || route.port === String(port));
    if (service && (hasPort !== false || service.type === 'ExternalName')) return [];
    const intended = service ?? services.find(({ name }) => resembles(name, route.service));
    return [
      {
        cause: 'ingress-broken',
        resource: ingress,
        detail: `${route.service}:${route.port}`,
        confidence: 0.9,
        rootCause: service
          ? words.noSuchPort(ingress.name, route, labelledPorts(service))
          : words.noSuchBackEnd(ingress.name, route, intended?.name),
        evidence: quote(ingress, route.service, route.port),
        advice: [words.correctRoute(ingress)],
        disturbs: soundServers(intended ? [intended] : [], graph),
      },
    ];
  });
}

/** Some controllers serve a class that has no object, and then the Ingress has an address. */
function unserved(ingress: Ingress, { listed, scope, graph }: Scene): Hypothesis[] {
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
      confidence: 0.8,
      rootCause: words.noSuchClass(name, className, classes),
      evidence: quote(ingress, className),
      advice: [words.correctClass(ingress)],
      disturbs: soundServers(behind, graph),
    },
  ];
}

/** A route to a Service or a port that is not there, or a class that is not. */
export const ingressBroken: Analyzer = {
  surveys: besideServices('Ingress', 'IngressClass'),
  analyze: (scene) =>
    (scene.listed('Ingress', scene.scope.namespace) ?? []).flatMap((ingress) => {
      const services = scene.listed('Service', ingress.namespace);
      return [...(services ? explain(ingress, services, scene) : []), ...unserved(ingress, scene)];
    }),
};
