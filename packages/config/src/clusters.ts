import * as z from 'zod';
import { logStoreKeys } from './tools.ts';
import { environment, httpUrl } from './values.ts';

export const prometheusConfig = z.strictObject({
  url: httpUrl,
  token: z.string().min(1).optional().describe('A bearer token'),
});
export type PrometheusConfig = z.infer<typeof prometheusConfig>;

export const clusterConfig = z
  .strictObject({
    name: z.string().min(1).describe('The value of the cluster label on its alerts'),
    environment: environment.prefault('production'),
    context: z
      .string()
      .min(1)
      .optional()
      .describe("A context in KUBECONFIG. Default: the current one, or the pod's service account"),
    gateway: z
      .strictObject({ url: httpUrl, token: z.string().min(1) })
      .optional()
      .describe('A kubectl gateway, in place of a context. Such a cluster is diagnosed, and never changed'),
    prometheus: prometheusConfig.optional().describe("Where this cluster's metrics are queried"),
    ...logStoreKeys,
    namespaces: z
      .record(z.string(), environment)
      .default({})
      .describe('Namespaces whose environment differs, by name or by a pattern with *'),
  })
  .refine(({ context, gateway }) => !(context && gateway), {
    path: ['gateway'],
    error: 'a cluster has a context or a gateway, not both',
  });
export type ClusterConfig = z.infer<typeof clusterConfig>;

const LOCAL: ClusterConfig = { name: '', environment: 'production', namespaces: {} };

/**
 * The cluster that an alert's `cluster` label means, or undefined when that is not certain. An alert with no such label
 * means the only cluster there is, or the one entry without a context or a gateway.
 */
export function findCluster({ clusters }: { clusters: ClusterConfig[] }, name: string): ClusterConfig | undefined {
  if (name !== '') return clusters.find((cluster) => cluster.name === name);
  if (clusters.length <= 1) return clusters[0] ?? LOCAL;
  return clusters.find((cluster) => cluster.context === undefined && !cluster.gateway);
}

/** A command that is advised for a cluster behind a gateway must not run on whichever context is the current one. */
export const contextForAdvice = ({ name, context, gateway }: ClusterConfig): string | undefined =>
  gateway ? name : context;

type BackEnds = Pick<ClusterConfig, 'prometheus' | 'loki' | 'elasticsearch'>;
type WithBackEnds = BackEnds & { clusters: ClusterConfig[] };

/** Clusters share the names of their pods, so a top-level back end serves just one: that of alerts with no cluster label. */
export function backEndOf<Key extends keyof BackEnds>(
  config: WithBackEnds,
  cluster: ClusterConfig | undefined,
  key: Key,
): BackEnds[Key] | undefined {
  return cluster?.[key] ?? (cluster && cluster === findCluster(config, '') ? config[key] : undefined);
}

export const prometheusOf = (config: WithBackEnds, cluster: ClusterConfig | undefined): PrometheusConfig | undefined =>
  backEndOf(config, cluster, 'prometheus');
