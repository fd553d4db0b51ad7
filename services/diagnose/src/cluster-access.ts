import {
  type ClusterSource,
  createApiClusterSource,
  createGatewayClusterSource,
  createKubeApiClient,
  createKubectlGatewayClient,
  isClusterConfigured,
  type KubectlGateway,
} from '@dod/cluster';
import { type ClusterConfig, findMetricDiagnosisSettings, getKubectlContext } from '@dod/config';
import type { InvestigationRequest } from '@dod/investigation';
import { connectMetricSources, type MetricSources } from '@dod/metrics';
import { SECOND_MS } from '@dod/runtime';
import { connectLogStore } from '@dod/tools';
import type { Dependencies } from './dependencies.ts';

/** How long one investigation may read: well within the time that an incident waits for its first answer. */
export const CLUSTER_READ_TIMEOUT_MS = 20 * SECOND_MS;

/** Opens a cluster for one investigation. It throws for a cluster that only a peer can read. */
export type ClusterOpener = (
  cluster: ClusterConfig,
  budget: AbortSignal,
) => Omit<InvestigationRequest, 'scope' | 'language'> & { source: ClusterSource };

export const canReadCluster = ({ peer, gateway }: ClusterConfig, kubeconfig: string | undefined): boolean =>
  !peer && (Boolean(gateway) || isClusterConfigured(kubeconfig));

export function createClusterOpener(dependencies: Dependencies): ClusterOpener {
  const { config, kubeconfig, redact, clock, lifetime, metrics } = dependencies;
  const sources = new Map<string | undefined, ClusterSource>();
  const gateways = new Map<string, KubectlGateway>();
  const metricSources = new Map<string, MetricSources | undefined>();

  function openSource({ name, context, gateway, peer }: ClusterConfig, budget: AbortSignal): ClusterSource {
    if (peer) throw new Error(`The cluster ${name} is read only by its own dod-agent.`);
    if (gateway) {
      const shared = gateways.get(name) ?? createKubectlGatewayClient(gateway, lifetime.signal);
      gateways.set(name, shared);
      return createGatewayClusterSource(shared, { redact, now: clock(), budget });
    }
    const source =
      sources.get(context) ??
      createApiClusterSource(createKubeApiClient({ kubeconfig, context }), redact, lifetime.signal);
    sources.set(context, source);
    return source;
  }

  return (cluster, budget) => {
    const connected =
      metricSources.get(cluster.name) ?? connectMetricSources(findMetricDiagnosisSettings(config, cluster), redact);
    metricSources.set(cluster.name, connected);
    return {
      source: openSource(cluster, budget),
      metrics: connected,
      logStore: connectLogStore(config, cluster, redact),
      now: clock(),
      budget,
      context: getKubectlContext(cluster),
      onRead: (read, succeeded) =>
        metrics.toolExecutions.inc({ tool: `kubernetes_${read}`, status: succeeded ? 'success' : 'error' }),
    };
  };
}
