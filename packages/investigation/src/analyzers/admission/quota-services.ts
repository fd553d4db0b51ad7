// Only whoever applied a Service hears that it was refused. What stays is a full quota, and a gap where it should be.
import { type Quota, type Ref, type Service, selects } from '@dod/cluster';
import { type Analyzer, quote, type Scene } from '../../analyzer.ts';
import { type Address, addressesIn } from '../../graph/addresses.ts';
import { readingsOf } from '../../graph/graph.ts';
import { settingsOf } from '../../graph/settings.ts';
import type { Patient } from '../../stages/patients.ts';
import * as words from '../../words/admission.ts';
import { type Block, blameQuotas, causeOf, quoteLimit, roomIn } from './quota.ts';

/** With this many workloads that each have a Service of their name, one that has none stands out. */
const CONVENTION = 4;

const listens = ({ workload }: Patient): boolean =>
  Boolean(workload?.desired && workload.template?.containers.some(({ ports }) => ports?.length));

/** A node port or a load balancer is a way in from outside, which is usually made beside the ordinary Service. */
const isEntrance = ({ type }: Service): boolean => type === 'NodePort' || type === 'LoadBalancer';

function isExposed({ workload, pods }: Patient, services: Service[]): boolean {
  const labels = workload?.template?.labels ?? pods[0]?.labels;
  return !labels || services.some(({ selector }) => selector === undefined || (selector && selects(selector, labels)));
}

/** The addresses in a workload's settings that name a Service of its own namespace. */
function hostsOf(client: Patient, scene: Scene): Address[] {
  const { namespace } = client.resource;
  return addressesIn(settingsOf(client, scene.listed('ConfigMap', namespace) ?? [])).flatMap((address) =>
    readingsOf(address.host, namespace).flatMap((one) =>
      one.namespace === namespace ? [{ ...address, host: one.name }] : [],
    ),
  );
}

function blocksOf(quota: Quota, scene: Scene): Block[] {
  const { namespace } = quota;
  const key = Object.keys(quota.hard ?? {}).find((one) => causeOf(one) === 'quota-services' && roomIn(quota, one) < 1);
  const services = scene.listed('Service', namespace);
  // A ban on node ports or load balancers is common, and stops no ordinary Service.
  if (!key || !services || (key.includes('services.') && quota.hard?.[key] === '0')) return [];

  const names = new Set(services.map(({ name }) => name));
  const workloads = scene.neighbours.filter(({ resource }) => resource.namespace === namespace);
  const calls = workloads.flatMap((client) =>
    hostsOf(client, scene).flatMap((call) => (names.has(call.host) ? [] : [{ ...call, client }])),
  );
  const routes = (scene.listed('Ingress', namespace) ?? []).flatMap((ingress) =>
    (ingress.routes ?? []).flatMap(({ service }) => (names.has(service) ? [] : [{ host: service, ingress }])),
  );
  const unnamed = workloads.filter((one) => listens(one) && !names.has(one.resource.name));
  const isConvention = unnamed.length === 1 && workloads.filter(listens).length > CONVENTION;

  return workloads
    .filter(
      (server) =>
        !isExposed(
          server,
          services.filter((one) => !isEntrance(one) || one.name === server.resource.name),
        ),
    )
    .flatMap((server): Block[] => {
      const { name } = server.resource;
      const isFor = ({ host }: { host: string }): boolean =>
        host.replace(/-(?:svc|service)$/, '') === name ||
        host === name ||
        host === server.workload?.template?.labels?.app;
      const callers = calls.filter((call) => isFor(call) && call.client !== server);
      const routed = routes.filter(isFor);
      const wanted = (callers[0] ?? routed[0])?.host;
      if (!wanted && !(isConvention && unnamed[0] === server)) return [];
      const users: Ref[] = [...callers.map(({ client }) => client.resource), ...routed.map(({ ingress }) => ingress)];
      return [
        {
          quota,
          key,
          confidence: wanted ? 0.9 : 0.6,
          rootCause: words.serviceBlocked(words.limitOf(quota, key), wanted ?? name, users[0] ?? server.resource),
          evidence: [...quoteLimit(quota, key), ...quote(callers[0]?.setting.from, callers[0]?.host)],
          affects: [
            { kind: 'Service', namespace, name: wanted ?? name },
            ...users,
            ...(server.ailing.length > 0 ? [] : [server.resource]),
          ],
        },
      ];
    });
}

export const quotaOnServices: Analyzer = {
  surveys: ({ scope, neighbours }) =>
    neighbours.length > 0 && scope.target?.kind !== 'Node' ? ['ResourceQuota', 'Service'] : [],
  analyze: (scene) =>
    blameQuotas(
      (scene.listed('ResourceQuota', scene.scope.namespace) ?? []).flatMap((quota) => blocksOf(quota, scene)),
    ),
};
