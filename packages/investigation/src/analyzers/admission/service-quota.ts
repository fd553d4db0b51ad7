// A Service that a quota rejects leaves no event, so this looks for a full quota beside a missing Service.

import { matchesSelector, type ObjectRef, type ResourceQuota, type Service } from '@dod/cluster';
import { quoteEvidence } from '../../checks/evidence-quotes.ts';
import { hasNoUnhealthyPods } from '../../checks/workloads.ts';
import { parseServiceHost } from '../../graph/service-graph.ts';
import * as messages from '../../messages/admission.ts';
import type { Analyzer, ClusterSnapshot, ConfiguredEndpoint, Workload } from '../../types/index.ts';
import {
  type BlockingQuotaLimit,
  blameQuotas,
  getQuotaCause,
  getQuotaRemaining,
  quoteQuotaLimit,
} from './pod-quota.ts';

/** With this many workloads that each have a Service of their name, one that has none stands out. */
const MIN_FOR_CONVENTION = 4;

const declaresPorts = ({ controller }: Workload): boolean =>
  Boolean(controller?.desired && controller.template?.containers.some(({ ports }) => ports?.length));

/** A node port or a load balancer is a way in from outside, which is usually made beside the ordinary Service. */
const isExternal = ({ type }: Service): boolean => type === 'NodePort' || type === 'LoadBalancer';

function isExposed({ resource, controller, pods }: Workload, services: Service[]): boolean {
  const labels = controller?.template?.labels ?? pods[0]?.labels;
  const internal = services.filter((one) => !isExternal(one) || one.name === resource.name);
  return (
    !labels ||
    internal.some(({ selector }) => selector === undefined || (selector && matchesSelector(selector, labels)))
  );
}

/** The addresses in a workload's settings that name a Service of its own namespace. */
function listLocalAddresses(client: Workload, snapshot: ClusterSnapshot): ConfiguredEndpoint[] {
  const { namespace } = client.resource;
  return snapshot.graph
    .addressesOf(client)
    .flatMap((address) =>
      parseServiceHost(address.host, namespace).flatMap((one) =>
        one.namespace === namespace ? [{ ...address, host: one.name }] : [],
      ),
    );
}

function findServiceBlocks(quota: ResourceQuota, snapshot: ClusterSnapshot): BlockingQuotaLimit[] {
  const { namespace } = quota;
  const key = Object.keys(quota.hard ?? {}).find(
    (one) => getQuotaCause(one) === 'quota-services' && getQuotaRemaining(quota, one) < 1,
  );
  const services = snapshot.listed('Service', namespace);
  // A ban on node ports or load balancers is common, and stops no ordinary Service.
  if (!key || !services || (key.includes('services.') && quota.hard?.[key] === '0')) return [];

  const names = new Set(services.map(({ name }) => name));
  const inNamespace = snapshot.allWorkloads.filter(({ resource }) => resource.namespace === namespace);
  const calls = inNamespace.flatMap((client) =>
    listLocalAddresses(client, snapshot).flatMap((call) => (names.has(call.host) ? [] : [{ ...call, client }])),
  );
  const routes = (snapshot.listed('Ingress', namespace) ?? []).flatMap((ingress) =>
    (ingress.routes ?? []).flatMap(({ service }) => (names.has(service) ? [] : [{ host: service, ingress }])),
  );
  const unnamed = inNamespace.filter((one) => declaresPorts(one) && !names.has(one.resource.name));
  const isConvention = unnamed.length === 1 && inNamespace.filter(declaresPorts).length > MIN_FOR_CONVENTION;

  return inNamespace
    .filter((server) => !isExposed(server, services))
    .flatMap((server) => {
      const { name } = server.resource;
      const isFor = ({ host }: { host: string }): boolean =>
        host.replace(/-(?:svc|service)$/, '') === name ||
        host === name ||
        host === server.controller?.template?.labels?.app;
      const callers = calls.filter((call) => isFor(call) && call.client !== server);
      const routed = routes.filter(isFor);
      const wanted = (callers[0] ?? routed[0])?.host;
      if (!wanted && !(isConvention && unnamed[0] === server)) return [];
      const users: ObjectRef[] = [
        ...callers.map(({ client }) => client.resource),
        ...routed.map(({ ingress }) => ingress),
      ];
      return {
        quota,
        key,
        certainty: wanted ? 'confirmed' : 'possible',
        rootCause: messages.quotaBlocksServiceMessage(
          messages.getQuotaUsage(quota, key),
          wanted ?? name,
          users[0] ?? server.resource,
        ),
        evidence: [...quoteQuotaLimit(quota, key), ...quoteEvidence(callers[0]?.setting.from, callers[0]?.host)],
        affects: [
          { kind: 'Service', namespace, name: wanted ?? name },
          ...users,
          ...(!hasNoUnhealthyPods(server) ? [] : [server.resource]),
        ],
      };
    });
}

export const serviceQuotaAnalyzer: Analyzer = {
  scopeKinds: ({ scope, allWorkloads }) =>
    allWorkloads.length > 0 && scope.target?.kind !== 'Node' ? ['ResourceQuota', 'Service'] : [],
  analyze: (snapshot) =>
    blameQuotas(
      (snapshot.listed('ResourceQuota', snapshot.scope.namespace) ?? []).flatMap((quota) =>
        findServiceBlocks(quota, snapshot),
      ),
    ),
};
