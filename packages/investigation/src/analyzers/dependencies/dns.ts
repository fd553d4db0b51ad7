import type { Service } from '@dod/cluster';
import { SECOND } from '@dod/runtime';
import { type Analyzer, type Hypothesis, quote, type Scene } from '../../analyzer.ts';
import { isUnwell, quoteTroubles } from '../../graph/corroboration.ts';
import { isIp } from '../../graph/graph.ts';
import { specOf } from '../../graph/settings.ts';
import { ofField } from '../../remedies.ts';
import { elapsed } from '../../signs/health.ts';
import { failsToReach, type Trouble } from '../../signs/troubles.ts';
import type { Patient } from '../../stages/patients.ts';
import * as words from '../../words/dependencies.ts';
import type { Text } from '../../words/text.ts';
import { blameClient, eachClient, resolvesForOthers } from './client.ts';

const cause = 'dependency-dns';
const NO_ANSWER = /temporary failure|EAI_AGAIN|try again|timed? ?out|connection refused|no servers could be reached/i;
const SETTLED_MS = 30 * SECOND;
/** When this many cannot resolve, it is less likely that each has a wrong setting. */
const WIDESPREAD = 3;

const isResolverSetting = ofField(/^(?:dns|hostAliases|hostNetwork)/);

/** A headless Service has a name only while it has Ready pods. */
function hasName(service: Service, { graph }: Scene): boolean {
  const isServed = graph.serversOf(service).some(({ pods, ailing }) => pods.length > 0 && ailing.length === 0);
  return service.type !== 'ExternalName' && (service.ip !== 'None' || isServed);
}

/** A program that asked for a Service just before it was created may remember for a while that there is none. */
const mayBeStale = (service: Service, { pods }: Patient): boolean =>
  pods.some((pod) => (elapsed(service.createdAt, pod.createdAt) ?? 0) < SETTLED_MS);

/** Its failures to resolve names that do exist. */
function failedLookups(client: Patient, scene: Scene, isSuspected = false): Trouble[] {
  return scene.troublesOf(client).filter(({ kind, host, line, isFatal }) => {
    if (kind !== 'dns') return false;
    const service = host ? scene.graph.resolve(host, client.resource.namespace) : undefined;
    if (host && service === undefined) return resolvesForOthers(host, scene);
    if (!service) return !host && (isSuspected || (isFatal && NO_ANSWER.test(line)));
    const isRemembered = !NO_ANSWER.test(line) && /no such host|NXDOMAIN/.test(line) && mayBeStale(service, client);
    return hasName(service, scene) && (isSuspected || isFatal || !isRemembered);
  });
}

/** What in its spec keeps it from the cluster's resolver. `isCertain`: no Service's short name can resolve. */
function bypass(client: Patient): { how: Text; quoted: string | undefined; isCertain: boolean } | undefined {
  const { dns, hostNetwork } = specOf(client)?.spec ?? {};
  if (!dns) return undefined;
  const { policy, nameservers, searches } = dns;
  if (policy === 'ClusterFirst' && hostNetwork)
    return { how: words.ON_HOST_NETWORK, quoted: 'hostNetwork', isCertain: false };
  if (policy !== 'None' && policy !== 'Default') return undefined;
  const isCertain = !searches.some((domain) => domain.includes('svc.'));
  return { how: words.dnsPolicy(policy, nameservers), quoted: nameservers[0] ?? policy, isCertain };
}

function unresolved(client: Patient, scene: Scene): Hypothesis[] {
  const setting = bypass(client);
  const failures = failedLookups(client, scene, setting !== undefined);
  const needed = scene.graph
    .dependenciesOf(client.resource)
    .find(({ address }) => address && !isIp(address.host) && !address.host.includes('.'));
  if (failures.length === 0 && !(setting?.isCertain && needed)) return [];
  const host = failures.find((one) => one.host)?.host ?? needed?.address?.host;
  const isWidespread =
    !setting && scene.neighbours.filter((one) => failedLookups(one, scene).length > 0).length >= WIDESPREAD;
  const isFatal = failures.some((one) => one.isFatal);
  const bySetting = failures.length > 0 ? 0.95 : isUnwell(client, scene) ? 0.85 : 0.7;
  return blameClient(client, scene, isResolverSetting, {
    cause,
    confidence: setting ? bySetting : isWidespread ? 0.5 : isFatal ? 0.85 : 0.7,
    rootCause: words.cannotResolve(host, setting?.how),
    evidence: [...quoteTroubles(failures), ...quote(specOf(client)?.from, setting?.quoted)],
    advice: [words.correctResolver(client.resource)],
  });
}

/** A hostAliases entry sends a Service's name somewhere else. */
function aliased(client: Patient, scene: Scene): Hypothesis[] {
  const written = specOf(client);
  return (written?.spec.hostAliases ?? []).flatMap(({ ip, hostnames }) =>
    hostnames.flatMap((host) => {
      const { namespace } = client.resource;
      const service = scene.graph.resolve(host, namespace);
      if (
        !service?.ip ||
        scene.graph.resolve(ip, namespace) === service ||
        scene.graph.serversOf(service).includes(client)
      )
        return [];
      const failures = scene
        .troublesOf(client)
        .filter((one) => failsToReach(one) && [host, ip].includes(one.host ?? host));
      if (failures.length === 0 && !isUnwell(client, scene)) return [];
      return blameClient(client, scene, isResolverSetting, {
        cause,
        detail: host,
        confidence: 0.95,
        rootCause: words.aliased(host, ip, service.ip),
        evidence: [...quote(written?.from, ip), ...quoteTroubles(failures)],
        advice: [words.correctResolver(client.resource)],
      });
    }),
  );
}

export const dependencyDns: Analyzer = {
  analyze: eachClient((client, scene) => [...aliased(client, scene), ...unresolved(client, scene)]),
};
