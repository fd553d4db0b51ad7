// kube-proxy reports to nobody. Where it is not a pod, it shows only as sound Services that one node cannot reach.

import { findCondition, type Pod, type Service } from '@dod/cluster';
import { findListeningPorts } from '@dod/logs';
import { groupBy } from '@dod/runtime';
import { quoteCallErrors, quoteEvidence } from '../../checks/evidence-quotes.ts';
import { KUBE_SYSTEM_NAMESPACE, listDaemonStates } from '../../checks/node-daemons.ts';
import { hasNoUnhealthyPods } from '../../checks/workloads.ts';
import {
  listConfirmedListeningPorts,
  listContainersWithSidecars,
  listPortsWithPassingProbe,
  toPortNumber,
} from '../../graph/service-ports.ts';
import * as messages from '../../messages/nodes.ts';
import type {
  Analyzer,
  CallError,
  ClusterSnapshot,
  Hypothesis,
  Workload,
  WorkloadDependency,
} from '../../types/index.ts';

/** The connection was never made, as opposed to made and not answered. */
const NO_CONNECTION = /connect(?:ion)? timed out|ConnectTimeout|connect ETIMEDOUT|dial tcp|while connecting/i;
const MESH_PROXY = /^(?:istio|linkerd)-proxy$/;
const LAST_LINES = 3;

interface UnroutedCall {
  client: Workload;
  service: Service;
  error: CallError;
  /** Whether the error rules out a server that accepts and then hangs. */
  isUnconnected: boolean;
}

const wasReadyBefore = ({ pods }: Workload, { createdAt }: Pod): boolean =>
  pods.every((pod) => Number(findCondition(pod, 'Ready')?.since) < Number(createdAt));

/** Everything between the client and the program is known to be in order, apart from the node's routes. */
function isPathSound(
  { client, service, servers }: WorkloadDependency,
  target: string,
  snapshot: ClusterSnapshot,
): boolean {
  const isServing = (server: Workload): boolean =>
    hasNoUnhealthyPods(server) &&
    server.pods.every(({ ready, statuses }) => ready && statuses?.every(({ restarts }) => restarts === 0)) &&
    listConfirmedListeningPorts(server, snapshot).includes(toPortNumber(target, server)) &&
    snapshot.callErrorsOf(server).length === 0;
  const spec = client.pods[0]?.spec;
  return (
    service.ip !== 'None' &&
    servers.length > 0 &&
    servers.every(isServing) &&
    !spec?.hostAliases?.length &&
    [client, ...servers].flatMap(listContainersWithSidecars).every(({ name }) => !MESH_PROXY.test(name)) &&
    [client.resource, service].every(({ namespace }) => snapshot.listed('NetworkPolicy', namespace)?.length === 0)
  );
}

function findUnroutedCall(dependency: WorkloadDependency, snapshot: ClusterSnapshot): UnroutedCall[] {
  const { client, service, servers, address } = dependency;
  const [pod] = client.pods;
  const error = snapshot
    .callErrorsOf(client)
    .find(
      ({ host, line, log }) =>
        host && snapshot.graph.resolveFor(client, host) === service && log.lines.slice(-LAST_LINES).includes(line),
    );
  const dialled = error?.port ?? address?.port;
  const target = service.ports?.find(({ port, protocol }) => port === dialled && protocol === 'TCP')?.target;
  if (!pod || !error || !target || !isPathSound(dependency, target, snapshot)) return [];
  const call = { client, service, error, isUnconnected: true };
  // nginx says that the connection timed out even when it was made, and only the answer was late.
  if (/while (?:reading|sending)/.test(error.line)) return [];
  if (error.kind === 'unreachable' || (error.kind === 'timeout' && NO_CONNECTION.test(error.line))) return [call];
  // A Service refuses by itself while its pods start, and so does a program that only says that it listens.
  if (error.kind === 'refused')
    return servers.every(
      (one) => wasReadyBefore(one, pod) && listPortsWithPassingProbe(one).includes(toPortNumber(target, one)),
    )
      ? [call]
      : [];
  const hasNeverWorked = error.log.lines.filter((line) => line.includes(error.host ?? '')).length <= error.count + 1;
  const hasSeenNoRequest = servers.every((one) => {
    const logs = snapshot.workloadLogs(one);
    return logs.length > 0 && logs.every((log) => log.lines.findLast(Boolean) === findListeningPorts(log).at(-1)?.line);
  });
  return error.kind === 'timeout' && hasNeverWorked && hasSeenNoRequest ? [{ ...call, isUnconnected: false }] : [];
}

function explain(node: string, calls: UnroutedCall[], snapshot: ClusterSnapshot): Hypothesis[] {
  const failing = new Set(calls.map(({ client }) => client));
  const services = [...new Set(calls.map(({ service }) => service))];
  const getsThrough = services
    .flatMap((service) => snapshot.graph.callersOf(service))
    .some(
      (one) =>
        one.pods.some((pod) => pod.node === node) &&
        snapshot.callErrorsOf(one).length === 0 &&
        snapshot
          .workloadLogs(one)
          .some(({ lines }) =>
            lines
              .slice(-LAST_LINES)
              .some((line) => /\b20\d\b/.test(line) && services.some(({ name }) => line.includes(name))),
          ),
    );
  const isKnown = listDaemonStates(snapshot, 'kube-proxy').some((state) => state.node === node);
  const isReplaced = snapshot.listed('Pod', KUBE_SYSTEM_NAMESPACE)?.some(({ name }) => name.startsWith('cilium-'));
  const [first] = calls;
  if (!first || getsThrough || isKnown || isReplaced) return [];
  return [
    {
      cause: 'kube-proxy-down',
      resource: { kind: 'Node', name: node },
      certainty: services.length > 1 || calls.some(({ isUnconnected }) => isUnconnected) ? 'likely' : 'possible',
      rootCause: messages.nodeCannotRouteServicesMessage(
        node,
        first.client.resource.name,
        services,
        first.error.message,
      ),
      evidence: [
        ...quoteCallErrors(calls.map(({ error }) => error)),
        ...quoteEvidence(first.service, first.service.ip),
      ],
      advice: [
        { action: messages.adviseCheckKubeProxy(node), kubectl: `get pods -n ${KUBE_SYSTEM_NAMESPACE} -o wide` },
      ],
      mayAffect: [...failing].map(({ resource }) => resource),
    },
  ];
}

export const staleKubeProxyAnalyzer: Analyzer = {
  analyze(snapshot) {
    const calls = snapshot.workloads
      .filter((client) => snapshot.callErrorsOf(client).length > 0)
      .flatMap(({ resource }) => snapshot.graph.dependenciesOf(resource))
      .flatMap((dependency) => findUnroutedCall(dependency, snapshot));
    const nodeOf = ({ client, error }: UnroutedCall): string | null | undefined =>
      client.pods.find(({ name }) => error.log.observation.source.split('/').includes(name))?.node;
    const [only, ...others] = groupBy(calls, nodeOf);
    // What fails alike from several nodes is not the fault of one.
    return only?.[0] && others.length === 0 ? explain(only[0], only[1], snapshot) : [];
  },
};
