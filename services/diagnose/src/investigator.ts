import {
  type ClusterAlert,
  type ClusterSource,
  isClusterConfigured,
  isValidNamespaceName,
  isValidObjectName,
} from '@dod/cluster';
import { findClusterConfig, requireNonPeerCluster } from '@dod/config';
import {
  createEmptyReport,
  type InvestigationRequest,
  type InvestigationResult,
  investigate,
} from '@dod/investigation';
import { redactRecordValues } from '@dod/observations';
import { errorText, Refusal, type Text, timeoutSignal } from '@dod/runtime';
import { CLUSTER_READ_TIMEOUT_MS, type ClusterOpener, canReadCluster } from './cluster-access.ts';
import type { Dependencies } from './dependencies.ts';
import * as messages from './messages.ts';
import { investigateViaPeer, type PeerDiagnosisRequestBody } from './peers/investigate.ts';

/** An incident's subject, or a diagnosed resource. */
export interface InvestigationSubject {
  kind: string;
  namespace?: string | undefined;
  name: string;
  pod?: string | undefined;
}

/** `calledBy` is a peer's name for the cluster, which the advised commands then take as their context. */
export type Investigator = (
  cluster: string,
  about: InvestigationSubject | null,
  alerts?: ClusterAlert[],
  calledBy?: string,
) => Promise<InvestigationResult>;

/** The namespace of the only Service of that name. Undefined if there are none or several, or listing fails. */
async function findServiceNamespace(service: string, source: ClusterSource): Promise<string | undefined> {
  const services = await source.list('Service', undefined).catch(() => undefined);
  const namesakes = services?.filter(({ name }) => name === service) ?? [];
  return namesakes.length === 1 ? namesakes[0]?.namespace : undefined;
}

/** Investigates one object, on the cluster that the alert came from and no other. */
export function createInvestigator(dependencies: Dependencies, access: ClusterOpener): Investigator {
  const { config, kubeconfig, lifetime } = dependencies;
  const { language } = config;

  const emptyResult = (why: Text): InvestigationResult => ({
    report: createEmptyReport(why[language]),
    observations: {},
    condition: 'unknown',
    nodes: [],
  });

  /** `whyNoCluster` is reported only if the metrics show no fault, since they are otherwise enough. */
  async function investigateMetrics(request: InvestigationRequest, whyNoCluster: Text): Promise<InvestigationResult> {
    if (!request.metrics) return emptyResult(whyNoCluster);
    const found = await investigate({ ...request, source: undefined });
    const { report } = found;
    if (report.findings.length > 0) return found;
    const limitations = [...report.limitations, whyNoCluster[language]];
    return { ...found, report: { ...report, status: 'partial', limitations }, condition: 'unknown' };
  }

  const run: Investigator = async (name, about, alerts = [], calledBy) => {
    const cluster = findClusterConfig(config, name);
    if (cluster?.peer) {
      if (!about) return emptyResult(messages.NO_SUBJECT_MESSAGE);
      return investigateViaPeer(dependencies, cluster.peer, { cluster: name, about, alerts }).catch((error: unknown) =>
        emptyResult(messages.peerDidNotAnswerMessage(name, errorText(error))),
      );
    }
    if (!cluster) {
      if (!about && !config.prometheus) return emptyResult(messages.NO_SUBJECT_MESSAGE);
      if (!config.prometheus && !isClusterConfigured(kubeconfig)) return emptyResult(messages.NO_CLUSTER_MESSAGE);
      return emptyResult(name ? messages.unknownClusterMessage(name) : messages.UNNAMED_CLUSTER_MESSAGE);
    }

    const opened = access(cluster, timeoutSignal(CLUSTER_READ_TIMEOUT_MS));
    const request = { ...opened, context: calledBy ?? opened.context, alerts, language };
    if (!about) return investigateMetrics({ ...request, scope: { namespace: undefined } }, messages.NO_SUBJECT_MESSAGE);
    const { namespace: own, ...named } = about;
    const given = named.kind === 'Namespace' ? named.name : own;
    const target = named.kind === 'Namespace' ? undefined : named;
    if (!canReadCluster(cluster, kubeconfig))
      return investigateMetrics({ ...request, scope: { namespace: given, target } }, messages.NO_CLUSTER_MESSAGE);
    const namespace =
      given ?? (target?.kind === 'Service' ? await findServiceNamespace(target.name, opened.source) : undefined);
    const scope = { namespace, target };
    if (target?.kind === 'Service' && !namespace)
      return investigateMetrics({ ...request, scope }, messages.serviceNotMatchedMessage(target.name));
    return investigate({ ...request, scope });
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
  { cluster, about, alerts }: PeerDiagnosisRequestBody,
): Promise<InvestigationResult> {
  const isSound = isValidObjectName(about.name.toLowerCase()) && isValidNamespaceName(about.namespace ?? 'default');
  if (!isSound) throw new Refusal('invalid', messages.INVALID_SUBJECT_MESSAGE);

  const firing = alerts.map((one) => ({
    ...one,
    labels: redactRecordValues(one.labels, redact),
    annotations: redactRecordValues(one.annotations, redact),
  }));
  return investigator(requireNonPeerCluster(config, cluster).name, about, firing, cluster);
}
