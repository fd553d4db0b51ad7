import {
  matchesSelector,
  type NetworkPolicy,
  type NetworkPolicyPeer,
  type NetworkPolicyRule,
  type Pod,
} from '@dod/cluster';
import { groupBy, joinSentences } from '@dod/runtime';
import { compareByCertainty } from '../../causes/certainty.ts';
import { isConnectError } from '../../checks/call-errors.ts';
import { quoteCallErrors, quoteEvidence } from '../../checks/evidence-quotes.ts';
import { getWorkloadRef } from '../../checks/workloads.ts';
import { isFailingOrAlerting } from '../../graph/failure-evidence.ts';
import { isIpv4Address } from '../../graph/service-graph.ts';
import { arePortNamesKnown, isPortName, listDeclaredPorts } from '../../graph/service-ports.ts';
import * as messages from '../../messages/routing.ts';
import type { Analyzer, ClusterSnapshot, Hypothesis, WorkloadDependency } from '../../types/index.ts';
import { scopeKindsIfServicesExist } from './services-in-scope.ts';

type Direction = 'ingress' | 'egress';

/** A peer whose labels are not known is assumed to match. */
function mayMatchPeer(peer: NetworkPolicyPeer, pod: Pod, policy: NetworkPolicy, { listed }: ClusterSnapshot): boolean {
  if (peer.cidr) return true;
  const labels = listed('Namespace', undefined)?.find(({ name }) => name === pod.namespace)?.labels;
  const isInNamespace = peer.namespaces
    ? !labels || matchesSelector(peer.namespaces, labels)
    : pod.namespace === policy.namespace;
  return isInNamespace && (!peer.pods || !pod.labels || matchesSelector(peer.pods, pod.labels));
}

/** `names` are the number of one port and then its name, each only if it is known. */
const allowsPort = ({ ports }: NetworkPolicyRule, names: string[]): boolean =>
  ports.length === 0 ||
  names.length === 0 ||
  ports.some(
    ({ port, endPort }) =>
      (isPortName(port) && names.length === 1) ||
      names.some((name) => !port || port === name || (Number(name) >= Number(port) && Number(name) <= (endPort ?? 0))),
  );

/** Policies add up: a pod that any of them selects is closed to all that none of them allows. */
function findBlockingPolicy(
  pod: Pod,
  direction: Direction,
  allows: (rule: NetworkPolicyRule, policy: NetworkPolicy) => boolean,
  { listed }: ClusterSnapshot,
): NetworkPolicy | undefined {
  const policies = listed('NetworkPolicy', pod.namespace) ?? [];
  const { labels } = pod;
  if (!labels || pod.spec?.hostNetwork || policies.some((one) => !one.selector || one[direction] === undefined))
    return undefined;
  const binding = policies.filter((one) => one[direction] && one.selector && matchesSelector(one.selector, labels));
  if (binding.some((policy) => policy[direction]?.some((rule) => allows(rule, policy)))) return undefined;
  // The one with rules was meant to let something through.
  return binding.toSorted((one, other) => (other[direction]?.length ?? 0) - (one[direction]?.length ?? 0))[0];
}

function getTargetPort({ service: { ports = [] }, servers, address }: WorkloadDependency): string[] {
  const target = (ports.find(({ port }) => port === address?.port) ?? (ports.length === 1 ? ports[0] : undefined))
    ?.target;
  const declared = servers
    .flatMap(listDeclaredPorts)
    .find(({ name, port }) => target === name || target === String(port));
  if (!target || (isPortName(target) && !declared)) return [];
  return [String(declared?.port ?? target), ...(arePortNamesKnown(servers) ? [declared?.name ?? target] : [])];
}

function explain(dependency: WorkloadDependency, snapshot: ClusterSnapshot): Hypothesis | [] {
  const { client, service, servers, address } = dependency;
  const [from] = client.pods;
  const [to] = servers.flatMap(({ pods }) => pods);
  if (!from || !to) return [];
  const port = getTargetPort(dependency);
  const admits = (pod: Pod) => (rule: NetworkPolicyRule, policy: NetworkPolicy) =>
    allowsPort(rule, port) &&
    (rule.peers.length === 0 || rule.peers.some((peer) => mayMatchPeer(peer, pod, policy, snapshot)));
  const needsDns = !isIpv4Address(address?.host ?? service.name);
  const blocks = [
    { what: 'ingress' as const, policy: findBlockingPolicy(to, 'ingress', admits(from), snapshot) },
    { what: 'egress' as const, policy: findBlockingPolicy(from, 'egress', admits(to), snapshot) },
    {
      what: 'dns' as const,
      policy: needsDns
        ? findBlockingPolicy(from, 'egress', (rule) => allowsPort(rule, ['53', 'dns']), snapshot)
        : undefined,
    },
  ];
  const { what, policy } = blocks.find((one) => one.policy) ?? {};
  if (!what || !policy) return [];

  const failures = snapshot
    .callErrorsOf(client)
    .filter(
      (one) => isConnectError(one) && (!one.host || snapshot.graph.resolve(one.host, from.namespace) === service),
    );
  const hasImpact = failures.length > 0 || isFailingOrAlerting(client, snapshot);
  if (!hasImpact && address?.setting.origin === 'file') return [];
  return {
    cause: 'network-policy',
    resource: policy,
    detail: what,
    certainty: hasImpact ? 'confirmed' : 'likely',
    rootCause: joinSentences(
      messages.networkPolicyBlocksMessage(policy.name, what, client.resource.name, service.name, port[0]),
      what !== 'dns' && messages.networkPolicyAllowsMessage(policy[what] ?? [], what === 'ingress' ? from : to),
    ),
    evidence: [...quoteEvidence(policy, policy.name), ...quoteCallErrors(failures)],
    advice: [messages.adviseAllowTraffic(policy)],
    // A client that is cut off from DNS looks as if its own resolver were at fault.
    affects: failures.length > 0 && what !== 'ingress' ? [client.resource] : [],
    mayAffect: [client, ...servers.filter(({ unhealthy }) => what === 'ingress' && unhealthy.length === 0)].map(
      getWorkloadRef,
    ),
  };
}

/** A policy forbids a call that a client is set up to make. */
export const networkPolicyAnalyzer: Analyzer = {
  scopeKinds: scopeKindsIfServicesExist('NetworkPolicy'),
  analyze(snapshot) {
    const found = snapshot.allWorkloads.flatMap(({ resource }) =>
      snapshot.graph.dependenciesOf(resource).flatMap((one) => explain(one, snapshot)),
    );
    // One policy may block many calls, and is one finding.
    return [...groupBy(found, ({ resource }) => resource).values()].flatMap((alike) =>
      alike
        .toSorted(compareByCertainty)
        .slice(0, 1)
        .map((surest) => ({
          ...surest,
          affects: alike.flatMap(({ affects = [] }) => affects),
          mayAffect: alike.flatMap(({ mayAffect = [] }) => mayAffect),
        })),
    );
  },
};
