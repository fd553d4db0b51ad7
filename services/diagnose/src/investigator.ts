import { type Alert, type ClusterSource, hasCluster, isNamespaceName, isObjectName } from '@dod/cluster';
import { findCluster, ownCluster } from '@dod/config';
import { type Investigation, investigate, reportOfNothing, type Text } from '@dod/investigation';
import { redactPairs } from '@dod/observations';
import { messageOf, Refusal, timeLimit } from '@dod/runtime';
import { type Access, BUDGET_MS } from './access.ts';
import type { Dependencies } from './dependencies.ts';
import { investigateThrough, type PeerInquiry } from './peers/investigate.ts';
import * as words from './words.ts';

/** An incident's subject, or a diagnosed resource. */
export interface About {
  kind: string;
  namespace?: string | undefined;
  name: string;
  pod?: string | undefined;
}

/** `calledBy` is a peer's name for the cluster, which the advised commands then take as their context. */
export type Investigator = (
  cluster: string,
  about: About | null,
  alerts?: Alert[],
  calledBy?: string,
) => Promise<Investigation>;

/** The namespace of the only Service of that name. Undefined if there are none or several, or listing fails. */
async function homeOf(service: string, source: ClusterSource): Promise<string | undefined> {
  const services = await source.list('Service', undefined).catch(() => undefined);
  const namesakes = services?.filter(({ name }) => name === service) ?? [];
  return namesakes.length === 1 ? namesakes[0]?.namespace : undefined;
}

/** Investigates one object, on the cluster that the alert came from and no other. */
export function createInvestigator(dependencies: Dependencies, access: Access): Investigator {
  const { config, kubeconfig, lifetime } = dependencies;
  const { language } = config;

  const nothing = (why: Text): Investigation => ({
    report: reportOfNothing(why[language]),
    observations: {},
    condition: 'unknown',
    nodes: [],
  });

  const look: Investigator = async (name, about, alerts = [], calledBy) => {
    if (!about) return nothing(words.NO_SUBJECT);
    const cluster = findCluster(config, name);
    if (cluster?.peer) {
      return investigateThrough(dependencies, cluster.peer, { cluster: name, about, alerts }).catch((error: unknown) =>
        nothing(words.silentPeer(name, messageOf(error))),
      );
    }
    if (!cluster?.gateway && !hasCluster(kubeconfig)) return nothing(words.NO_CLUSTER);
    if (!cluster) return nothing(name ? words.unknownCluster(name) : words.UNNAMED_CLUSTER);

    const opened = access(cluster, timeLimit(BUDGET_MS));
    const { namespace: given, ...target } = about;
    const namespace = given ?? (target.kind === 'Service' ? await homeOf(target.name, opened.source) : undefined);
    if (target.kind === 'Service' && !namespace) return nothing(words.unplacedService(target.name));
    return investigate({
      ...opened,
      context: calledBy ?? opened.context,
      alerts,
      scope: { namespace, target },
      language,
    });
  };

  return async (...given) => {
    const investigation = await look(...given);
    // Reads that a shutdown cut short say nothing about the cluster. Another copy takes the task.
    lifetime.signal.throwIfAborted();
    return investigation;
  };
}

/** Handles a peer's request to investigate something in this dod-agent's own cluster. */
export async function investigateFor(
  { config, redact }: Dependencies,
  investigator: Investigator,
  { cluster, about, alerts }: PeerInquiry,
): Promise<Investigation> {
  const isSound = isObjectName(about.name.toLowerCase()) && isNamespaceName(about.namespace ?? 'default');
  if (!isSound) throw new Refusal('invalid', words.INVALID_SUBJECT);

  const firing = alerts.map((one) => ({
    ...one,
    labels: redactPairs(one.labels, redact),
    annotations: redactPairs(one.annotations, redact),
  }));
  return investigator(ownCluster(config, cluster).name, about, firing, cluster);
}
