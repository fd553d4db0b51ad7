import type { Kind, Service } from '@dod/cluster';
import type { Scene } from '../../analyzer.ts';
import type { Located } from '../../stages/locate.ts';

/** Those of the scope's namespace, and those elsewhere that something in scope calls. */
export function servicesIn({ scope, listed, patients, graph }: Scene): Service[] {
  const called = patients.flatMap(({ resource }) => graph.dependenciesOf(resource).map(({ service }) => service));
  return [...new Set([...(listed('Service', scope.namespace) ?? []), ...called])];
}

/** Asks for kinds wherever there are Services for them to affect. */
export const besideServices =
  (...kinds: Kind[]) =>
  ({ patients, graph, scope }: Located): Kind[] =>
    !scope.target || patients.some((one) => graph.servicesOf(one).length + graph.addressesOf(one).length > 0)
      ? kinds
      : [];
