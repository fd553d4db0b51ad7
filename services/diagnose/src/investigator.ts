import { type Alert, type ClusterSource, isClusterConfigured, isNamespaceName, isObjectName } from '@dod/cluster';
import { findCluster, requireOwnCluster } from '@dod/config';
import { createEmptyReport, type Investigation, investigate } from '@dod/investigation';
import { redactPairs } from '@dod/observations';
import { errorMessage, Refusal, type Text, timeoutSignal } from '@dod/runtime';
import { type ClusterAccess, READ_TIMEOUT_MS } from './cluster-access.ts';
import type { Dependencies } from './dependencies.ts';
import * as messages from './messages.ts';
import { investigateViaPeer, type PeerInquiry } from './peers/investigate.ts';

/** An incident's subject, or a diagnosed resource. */
export interface Subject {
  kind: string;
  namespace?: string | undefined;
  name: string;
  pod?: string | undefined;
}

/** `calledBy` is a peer's name for the cluster, which the advised commands then take as their context. */
export type Investigator = (
  cluster: string,
  about: Subject | null,
  alerts?: Alert[],
  calledBy?: string,
) => Promise<Investigation>;

/** The namespace of the only Service of that name. Undefined if there are none or several, or listing fails. */
async function findServiceNamespace(service: string, source: ClusterSource): Promise<string | undefined> {
  const services = await source.list('Service', undefined).catch(() => undefined);
  const namesakes = services?.filter(({ name }) => name === service) ?? [];
  return namesakes.length === 1 ? namesakes[0]?.namespace : undefined;
}

/** Investigates one object, on the cluster that the alert came from and no other. */
export function createInvestigator(dependencies: Dependencies, access: ClusterAccess): Investigator {
  const { config, kubeconfig, lifetime } = dependencies;
  const { language } = config;

  const emptyResult = (why: Text): Investigation => ({
    report: createEmptyReport(why[language]),
    observations: {},
    condition: 'unknown',
    nodes: [],
  });

  const run: Investigator = async (name, about, alerts = [], calledBy) => {
    if (!about) return emptyResult(messages.NO_SUBJECT);
    const cluster = findCluster(config, name);
    if (cluster?.peer) {
      return investigateViaPeer(dependencies, cluster.peer, { cluster: name, about, alerts }).catch((error: unknown) =>
        emptyResult(messages.peerDidNotAnswer(name, errorMessage(error))),
      );
    }
    if (!cluster?.gateway && !isClusterConfigured(kubeconfig)) return emptyResult(messages.NO_CLUSTER);
    if (!cluster) return emptyResult(name ? messages.unknownCluster(name) : messages.UNNAMED_CLUSTER);

    const opened = access(cluster, timeoutSignal(READ_TIMEOUT_MS));
    const { namespace: given, ...target } = about;
    const namespace =
      given ?? (target.kind === 'Service' ? await findServiceNamespace(target.name, opened.source) : undefined);
    if (target.kind === 'Service' && !namespace) return emptyResult(messages.serviceNotMatched(target.name));
    return investigate({
      ...opened,
      context: calledBy ?? opened.context,
      alerts,
      scope: { namespace, target },
      language,
    });
  };

  return async (...given) => {
    const investigation = await run(...given);
    // Reads that a shutdown cut short say nothing about the cluster. Another copy takes the task.
    lifetime.signal.throwIfAborted();
    return investigation;
  };
}

/** Handles a peer's request to investigate something in this dod-agent's own cluster. */
export async function investigateForPeer(
  { config, redact }: Dependencies,
  investigator: Investigator,
  { cluster, about, alerts }: PeerInquiry,
): Promise<Investigation> {
  const isSound = isObjectName(about.name.toLowerCase()) && isNamespaceName(about.namespace ?? 'default');
  if (!isSound) throw new Refusal('invalid', messages.INVALID_SUBJECT);

  const firing = alerts.map((one) => ({
    ...one,
    labels: redactPairs(one.labels, redact),
    annotations: redactPairs(one.annotations, redact),
  }));
  return investigator(requireOwnCluster(config, cluster).name, about, firing, cluster);
}
