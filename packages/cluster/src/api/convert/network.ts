import type * as k8s from '@kubernetes/client-node';
import type { Endpoints, Ingress, NetworkPolicy, NetworkPolicyRule, Service } from '../../model/network.ts';
import { toLabelSelector, toObjectMeta, withObservation } from './common-fields.ts';

export function toService(raw: k8s.V1Service): Service {
  const { selector, type, clusterIP, externalName, ports = [] } = raw.spec ?? {};
  return withObservation({
    ...toObjectMeta('Service', raw),
    selector: selector ? toLabelSelector({ matchLabels: selector }) : null,
    type,
    ip: clusterIP ?? null,
    externalName: externalName ?? null,
    ports: ports.map(({ name, port, targetPort = port, protocol = 'TCP' }) => ({
      name,
      port,
      target: String(targetPort),
      protocol,
    })),
  });
}

export function toEndpoints(raw: k8s.V1Endpoints): Endpoints {
  const ips = (field: 'addresses' | 'notReadyAddresses'): string[] =>
    (raw.subsets ?? []).flatMap((subset) => (subset[field] ?? []).map(({ ip }) => ip));
  return withObservation({
    ...toObjectMeta('Endpoints', raw),
    ready: ips('addresses'),
    notReady: ips('notReadyAddresses'),
  });
}

export function toIngress(raw: k8s.V1Ingress): Ingress {
  const route = (
    backend: k8s.V1IngressBackend | undefined,
    host?: string,
    path?: string,
  ): NonNullable<Ingress['routes']> => {
    const { name, port } = backend?.service ?? {};
    return name ? [{ host, path, service: name, port: String(port?.name ?? port?.number) }] : [];
  };
  const { ingressClassName, defaultBackend, rules = [], tls = [] } = raw.spec ?? {};
  return withObservation({
    ...toObjectMeta('Ingress', raw),
    className: ingressClassName ?? null,
    hasAddress: Boolean(raw.status?.loadBalancer?.ingress?.length),
    tlsSecrets: tls.flatMap(({ secretName }) => secretName ?? []),
    routes: [
      ...route(defaultBackend),
      ...rules.flatMap(({ host, http }) =>
        (http?.paths ?? []).flatMap(({ backend, path }) => route(backend, host, path)),
      ),
    ],
  });
}

/** On the wire the peers are `from` or `to`; the library's types rename the first. */
type RawRule = { from?: k8s.V1NetworkPolicyPeer[]; to?: k8s.V1NetworkPolicyPeer[]; ports?: k8s.V1NetworkPolicyPort[] };

function toTrafficRule({ from, to, ports = [] }: RawRule): NetworkPolicyRule {
  return {
    peers: (from ?? to ?? []).map(({ podSelector, namespaceSelector, ipBlock }) => ({
      pods: podSelector ? toLabelSelector(podSelector) : null,
      namespaces: namespaceSelector ? toLabelSelector(namespaceSelector) : null,
      cidr: ipBlock?.cidr ?? null,
    })),
    ports: ports.map(({ port, endPort, protocol = 'TCP' }) => ({ port: port?.toString(), endPort, protocol })),
  };
}

export function toNetworkPolicy(raw: k8s.V1NetworkPolicy): NetworkPolicy {
  const { podSelector = {}, policyTypes = [], ingress = [], egress = [] } = raw.spec ?? {};
  return withObservation({
    ...toObjectMeta('NetworkPolicy', raw),
    selector: toLabelSelector(podSelector),
    ingress: policyTypes.includes('Ingress') ? ingress.map(toTrafficRule) : null,
    egress: policyTypes.includes('Egress') ? egress.map(toTrafficRule) : null,
  });
}
