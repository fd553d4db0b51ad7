import type { Ingress, Service } from '@dod/cluster';
import { type Analyzer, type Hypothesis, quote, type Scene } from '../../analyzer.ts';
import { resembles } from '../../graph/names.ts';
import { besideServices } from './services.ts';
import * as words from './words.ts';

/** Some controllers take the back end from an annotation, and say so in place of the port. */
const ELSEWHERE = 'use-annotation';

const labelledPorts = ({ ports = [] }: Service): string[] =>
  ports.map(({ name, port }) => (name ? `${port} (${name})` : String(port)));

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
        disturbs: (intended ? graph.serversOf(intended) : [])
          .filter(({ ailing }) => ailing.length === 0)
          .map(({ resource }) => resource),
      },
    ];
  });
}

/** A route to a Service, or a port, that is not there. */
export const ingressBroken: Analyzer = {
  surveys: besideServices('Ingress'),
  analyze: (scene) =>
    (scene.listed('Ingress', scene.scope.namespace) ?? []).flatMap((ingress) => {
      const services = scene.listed('Service', ingress.namespace);
      return services ? explain(ingress, services, scene) : [];
    }),
};
