import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import {
  type ClusterReadListener,
  createApiClusterSource,
  createGatewayClusterSource,
  createKubeApiClient,
  createKubectlGatewayClient,
  isClusterConfigured,
  loadRecording,
  replayRecording,
} from '@dod/cluster';
import type { ClusterConfig, Config } from '@dod/config';
import type { InvestigationRequest } from '@dod/investigation';
import { connectMetricSources, replayMetricSources } from '@dod/metrics';
import { createRedactor, type Redact } from '@dod/observations';
import { Refusal, type Text } from '@dod/runtime';
import { replayLogStore } from './log-store-recording.ts';
import { diagnoseRefusals, diagnosisScopeMessages } from './messages.ts';
import type { DiagnoseOptions } from './options.ts';

export interface DiagnosisSources
  extends Pick<InvestigationRequest, 'source' | 'now' | 'context' | 'metrics' | 'alerts' | 'logStore'> {
  /** Its entry in the configuration, which picks the back ends. A recording has none. */
  cluster?: ClusterConfig | undefined;
  /** Says what is being read. */
  describe(this: void): Promise<Text>;
  /** What is investigated when the command line does not say. */
  defaultScope(this: void): Promise<InvestigationRequest['scope']>;
}

/** A person at a terminal expects kubectl's default file. The services never read it. */
function findKubeconfig(): string | undefined {
  const defaultFile = join(homedir(), '.kube', 'config');
  return process.env.KUBECONFIG || (existsSync(defaultFile) ? defaultFile : undefined);
}

function selectCluster({ cluster, context }: DiagnoseOptions, clusters: ClusterConfig[]): ClusterConfig | undefined {
  if (cluster === undefined)
    return clusters.length === 1 && !clusters[0]?.peer && context === undefined ? clusters[0] : undefined;
  const found = clusters.find(({ name }) => name === cluster);
  if (found) return found;
  const known = clusters.map(({ name }) => name).join(', ');
  throw new Refusal(
    'not_found',
    known ? diagnoseRefusals.noCluster(cluster, known) : diagnoseRefusals.noClusters(cluster),
  );
}

async function connectBackEnds(
  { context }: DiagnoseOptions,
  config: Config,
  chosen: ClusterConfig | undefined,
  redact: Redact,
): Promise<Pick<DiagnosisSources, 'cluster' | 'metrics' | 'logStore'>> {
  const { findClusterConfig: findCluster, findMetricDiagnosisSettings: findMetricSettings } = await import(
    '@dod/config'
  );
  const isByContext = context !== undefined && config.clusters.length > 0;
  const cluster =
    chosen ?? (isByContext ? config.clusters.find((one) => one.context === context) : findCluster(config, ''));
  const hasLogStore = [config, cluster].some((one) => one?.loki ?? one?.elasticsearch);
  const logStore = hasLogStore ? (await import('@dod/tools')).connectLogStore(config, cluster, redact) : undefined;
  return { cluster, logStore, metrics: connectMetricSources(findMetricSettings(config, cluster), redact) };
}

export async function openDiagnosisSources(
  options: DiagnoseOptions,
  config: Config | undefined,
  namespace: string | undefined,
  { redact, budget, tap }: { redact: Redact; budget: AbortSignal; tap: ClusterReadListener | undefined },
): Promise<DiagnosisSources> {
  const { from } = options;
  const now = new Date();
  if (from !== undefined) {
    const recording = await loadRecording(from);
    // The redaction key is the file's hash, so placeholders are the same at every replay, yet cannot be guessed.
    const key = Object.values(recording.kubectl ?? { all: JSON.stringify(recording) }).reduce(
      (hash, text) => hash.update(text),
      createHash('sha256'),
    );
    const redactReplay = createRedactor(key.digest('hex'));
    const { source, scope, now: capturedAt } = replayRecording(recording, redactReplay, namespace, now);
    return {
      ...(recording.kubectl ? { source } : { source: undefined, alerts: source.alerts ?? [] }),
      metrics: replayMetricSources(recording, capturedAt, redactReplay),
      logStore: recording.storedLogs && replayLogStore(recording.storedLogs, redactReplay),
      now: capturedAt,
      describe: async () => diagnosisScopeMessages.recording,
      defaultScope: async () => scope,
    };
  }
  const cluster = selectCluster(options, config?.clusters ?? []);
  if (cluster?.peer) throw new Refusal('invalid', diagnoseRefusals.peerCluster(cluster.name));
  const backEnds = config && (await connectBackEnds(options, config, cluster, redact));
  if (cluster?.gateway) {
    return {
      ...backEnds,
      source: createGatewayClusterSource(createKubectlGatewayClient(cluster.gateway, budget), {
        redact,
        now,
        budget,
        onRead: tap,
      }),
      now,
      context: (await import('@dod/config')).getKubectlContext(cluster),
      describe: async () => diagnosisScopeMessages.gateway(cluster.name),
      defaultScope: async () => ({ namespace: 'default' }),
    };
  }
  const context = options.context ?? cluster?.context;
  const kubeconfig = options.kubeconfig ?? findKubeconfig();
  if (backEnds?.metrics && context === undefined && !isClusterConfigured(kubeconfig))
    return {
      ...backEnds,
      source: undefined,
      now,
      describe: async () => diagnosisScopeMessages.prometheus,
      defaultScope: async () => ({ namespace: undefined }),
    };
  const api = createKubeApiClient({ kubeconfig, context });
  return {
    source: createApiClusterSource(api, redact, budget, tap),
    ...backEnds,
    now,
    context,
    describe: () => api.contextName().then(diagnosisScopeMessages.context, () => diagnosisScopeMessages.noContext),
    // A kubeconfig that cannot be used fails every read as well, and the report then says why.
    defaultScope: async () => ({ namespace: await api.defaultNamespace().catch(() => 'default') }),
  };
}
