import { type NetworkPolicy, type Peer, type Pod, selects, type TrafficRule } from '@dod/cluster';
import { groupBy } from '@dod/runtime';
import { type Analyzer, type Hypothesis, quote, type Scene } from '../../analyzer.ts';
import { isUnwell, quoteTroubles } from '../../graph/corroboration.ts';
import { type Dependency, isIp } from '../../graph/graph.ts';
import { declaredPorts } from '../../graph/ports.ts';
import { failsToReach } from '../../signs/troubles.ts';
import * as words from '../../words/routing.ts';
import { besideServices } from './services.ts';

type Direction = 'ingress' | 'egress';

/** What is not known might match. */
function mayBe(peer: Peer, pod: Pod, policy: NetworkPolicy, { listed }: Scene): boolean {
  if (peer.cidr) return true;
  const labels = listed('Namespace', undefined)?.find(({ name }) => name === pod.namespace)?.labels;
  const isInNamespace = peer.namespaces
    ? !labels || selects(peer.namespaces, labels)
    : pod.namespace === policy.namespace;
  return isInNamespace && (!peer.pods || !pod.labels || selects(peer.pods, pod.labels));
}

/** `names` are the number and the name of one port, or none if it is not known. */
const opens = ({ ports }: TrafficRule, names: string[]): boolean =>
  ports.length === 0 ||
  names.length === 0 ||
  ports.some(({ port, endPort }) =>
    names.some((name) => !port || port === name || (Number(name) >= Number(port) && Number(name) <= (endPort ?? 0))),
  );

/** Policies add up: a pod that any of them selects is closed to all that none of them allows. */
function blocker(
  pod: Pod,
  direction: Direction,
  allows: (rule: TrafficRule, policy: NetworkPolicy) => boolean,
  { listed }: Scene,
): NetworkPolicy | undefined {
  const policies = listed('NetworkPolicy', pod.namespace) ?? [];
  const { labels } = pod;
  if (!labels || pod.spec?.hostNetwork || policies.some((one) => !one.selector || one[direction] === undefined))
    return undefined;
  const binding = policies.filter((one) => one[direction] && one.selector && selects(one.selector, labels));
  if (binding.some((policy) => policy[direction]?.some((rule) => allows(rule, policy)))) return undefined;
  // The one with rules was meant to let something through.
  return binding.toSorted((one, other) => (other[direction]?.length ?? 0) - (one[direction]?.length ?? 0))[0];
}

function targetOf({ service: { ports = [] }, servers, address }: Dependency): string[] {
  const target = (ports.find(({ port }) => port === address?.port) ?? (ports.length === 1 ? ports[0] : undefined))
    ?.target;
  const declared = servers.flatMap(declaredPorts).find(({ name, port }) => target === name || target === String(port));
  return target ? [String(declared?.port ?? target), declared?.name ?? target] : [];
}

function explain(dependency: Dependency, scene: Scene): Hypothesis[] {
  const { client, service, servers, address } = dependency;
  const [from] = client.pods;
  const [to] = servers.flatMap(({ pods }) => pods);
  if (!from || !to) return [];
  const port = targetOf(dependency);
  const admits = (pod: Pod) => (rule: TrafficRule, policy: NetworkPolicy) =>
    opens(rule, port) && (rule.peers.length === 0 || rule.peers.some((peer) => mayBe(peer, pod, policy, scene)));
  const needsDns = !isIp(address?.host ?? service.name);
  const blocks = [
    { what: 'ingress' as const, policy: blocker(to, 'ingress', admits(from), scene) },
    { what: 'egress' as const, policy: blocker(from, 'egress', admits(to), scene) },
    {
      what: 'dns' as const,
      policy: needsDns ? blocker(from, 'egress', (rule) => opens(rule, ['53', 'dns']), scene) : undefined,
    },
  ];
  const { what, policy } = blocks.find((one) => one.policy) ?? {};
  if (!what || !policy) return [];

  const failures = scene
    .troublesOf(client)
    .filter((one) => failsToReach(one) && (!one.host || scene.graph.resolve(one.host, from.namespace) === service));
  const isFelt = failures.length > 0 || isUnwell(client, scene);
  if (!isFelt && address?.setting.origin === 'file') return [];
  return [
    {
      cause: 'network-policy',
      resource: policy,
      detail: what,
      confidence: isFelt ? 0.95 : 0.7,
      rootCause: words.blocked(policy.name, what, client.resource.name, service.name, port[0]),
      evidence: [...quote(policy, policy.name), ...quoteTroubles(failures)],
      advice: [words.allowTraffic(policy)],
      // A client that is cut off from DNS looks as if its own resolver were at fault.
      affects: failures.length > 0 && what !== 'ingress' ? [client.resource] : [],
      disturbs: [client, ...servers.filter(({ ailing }) => what === 'ingress' && ailing.length === 0)].map(
        ({ resource }) => resource,
      ),
    },
  ];
}

/** A policy forbids a call that a client is set up to make. */
export const networkPolicy: Analyzer = {
  surveys: besideServices('NetworkPolicy'),
  analyze(scene) {
    const found = scene.neighbours.flatMap(({ resource }) =>
      scene.graph.dependenciesOf(resource).flatMap((one) => explain(one, scene)),
    );
    // One policy may block many calls, and is one finding.
    return [...groupBy(found, ({ resource }) => resource).values()].flatMap((alike) =>
      alike
        .toSorted((one, other) => other.confidence - one.confidence)
        .slice(0, 1)
        .map((surest) => ({
          ...surest,
          affects: alike.flatMap(({ affects = [] }) => affects),
          disturbs: alike.flatMap(({ disturbs = [] }) => disturbs),
        })),
    );
  },
};
