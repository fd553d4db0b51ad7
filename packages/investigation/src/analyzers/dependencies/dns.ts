import type { Service } from '@dod/cluster';
import { SECOND_MS, type Text } from '@dod/runtime';
import { isConnectError } from '../../checks/call-errors.ts';
import { quoteCallErrors, quoteEvidence } from '../../checks/evidence-quotes.ts';
import { elapsedMs } from '../../checks/pod-health.ts';
import { hasNoUnhealthyPods } from '../../checks/workloads.ts';
import { isFailingOrAlerting } from '../../graph/failure-evidence.ts';
import { isIpv4Address } from '../../graph/service-graph.ts';
import { getPodSpecWithSource } from '../../graph/workload-settings.ts';
import * as messages from '../../messages/dependency-failures.ts';
import type { Analyzer, CallError, ClusterSnapshot, Hypothesis, Workload } from '../../types/index.ts';
import { createChangedFieldFilter } from '../shared-fixes.ts';
import { analyzeEachClient, blameClient, hostResolvesForOtherWorkloads } from './blame-client.ts';

const cause = 'dependency-dns';
const NO_ANSWER = /temporary failure|EAI_AGAIN|try again|timed? ?out|connection refused|no servers could be reached/i;
const SETTLED_MS = 30 * SECOND_MS;
/** When this many cannot resolve, it is less likely that each has a wrong setting. */
const WIDESPREAD = 3;

const isResolverSetting = createChangedFieldFilter(/^(?:dns|hostAliases|hostNetwork)/);

/** A headless Service has a name only while it has Ready pods. */
function hasDnsRecord(service: Service, { graph }: ClusterSnapshot): boolean {
  const isServed = graph.serversOf(service).some(({ pods, unhealthy }) => pods.length > 0 && unhealthy.length === 0);
  return service.type !== 'ExternalName' && (service.ip !== 'None' || isServed);
}

/** A program that asked for a Service just before it was created may remember for a while that there is none. */
const mayBeStale = (service: Service, { pods }: Workload): boolean =>
  pods.some((pod) => (elapsedMs(service.createdAt, pod.createdAt) ?? 0) < SETTLED_MS);

/** Its failures to resolve names that do exist. */
function listFailedLookups(client: Workload, snapshot: ClusterSnapshot, isSuspected = false): CallError[] {
  return snapshot.callErrorsOf(client).filter(({ kind, host, line, isFatal }) => {
    if (kind !== 'dns') return false;
    const service = host ? snapshot.graph.resolveFor(client, host) : undefined;
    if (host && service === undefined) return hostResolvesForOtherWorkloads(host, snapshot);
    if (!service)
      return (!host && isSuspected) || ((isFatal || !hasNoUnhealthyPods(client)) && !host && NO_ANSWER.test(line));
    const isRemembered = !NO_ANSWER.test(line) && /no such host|NXDOMAIN/.test(line) && mayBeStale(service, client);
    return hasDnsRecord(service, snapshot) && (isSuspected || isFatal || !isRemembered);
  });
}

/** What in its spec keeps it from the cluster's resolver. `isCertain`: no Service's short name can resolve. */
function findDnsBypass(client: Workload): { how: Text; quoted: string | undefined; isCertain: boolean } | undefined {
  const { dns, hostNetwork } = getPodSpecWithSource(client)?.spec ?? {};
  if (!dns) return undefined;
  const { policy, nameservers, searches } = dns;
  if (policy === 'ClusterFirst' && hostNetwork)
    return { how: messages.HOST_NETWORK_DNS_MESSAGE, quoted: 'hostNetwork', isCertain: false };
  if (policy !== 'None' && policy !== 'Default') return undefined;
  const isCertain = !searches.some((domain) => domain.includes('svc.'));
  return { how: messages.dnsPolicyBypassMessage(policy, nameservers), quoted: nameservers[0] ?? policy, isCertain };
}

function explainFailedLookups(client: Workload, snapshot: ClusterSnapshot): Hypothesis[] {
  const setting = findDnsBypass(client);
  const failures = listFailedLookups(client, snapshot, setting !== undefined);
  const needed = snapshot.graph
    .dependenciesOf(client.resource)
    .find(({ address }) => address && !isIpv4Address(address.host) && !address.host.includes('.'));
  if (failures.length === 0 && !(setting?.isCertain && needed)) return [];
  const host = failures.find((one) => one.host)?.host ?? needed?.address?.host;
  const isWidespread =
    !setting && snapshot.allWorkloads.filter((one) => listFailedLookups(one, snapshot).length > 0).length >= WIDESPREAD;
  const isFatal = failures.some((one) => one.isFatal);
  const isOfSeveralHosts = new Set(failures.flatMap((one) => one.host ?? [])).size > 1;
  const bySetting = failures.length > 0 ? 'confirmed' : isFailingOrAlerting(client, snapshot) ? 'strong' : 'likely';
  return blameClient(client, snapshot, isResolverSetting, {
    cause,
    certainty: setting ? bySetting : isWidespread ? 'possible' : isFatal || isOfSeveralHosts ? 'strong' : 'likely',
    rootCause: messages.cannotResolveHostMessage(host, setting?.how),
    evidence: [...quoteCallErrors(failures), ...quoteEvidence(getPodSpecWithSource(client)?.from, setting?.quoted)],
    advice: [messages.adviseCorrectDnsSettings(client.resource)],
  });
}

/** A hostAliases entry sends a Service's name somewhere else. */
function explainHostAliases(client: Workload, snapshot: ClusterSnapshot): Hypothesis[] {
  const written = getPodSpecWithSource(client);
  return (written?.spec.hostAliases ?? []).flatMap(({ ip, hostnames }) =>
    hostnames.flatMap((host) => {
      const { namespace } = client.resource;
      const service = snapshot.graph.resolve(host, namespace);
      if (
        !service?.ip ||
        snapshot.graph.resolve(ip, namespace) === service ||
        snapshot.graph.serversOf(service).includes(client)
      )
        return [];
      const failures = snapshot
        .callErrorsOf(client)
        .filter((one) => isConnectError(one) && [host, ip].includes(one.host ?? host));
      if (failures.length === 0 && !isFailingOrAlerting(client, snapshot)) return [];
      return blameClient(client, snapshot, isResolverSetting, {
        cause,
        detail: host,
        certainty: 'confirmed',
        rootCause: messages.wrongHostAliasMessage(host, ip, service.ip),
        evidence: [...quoteEvidence(written?.from, ip), ...quoteCallErrors(failures)],
        advice: [messages.adviseCorrectDnsSettings(client.resource)],
      });
    }),
  );
}

export const dnsAnalyzer: Analyzer = {
  analyze: analyzeEachClient((client, snapshot) => [
    ...explainHostAliases(client, snapshot),
    ...explainFailedLookups(client, snapshot),
  ]),
};
