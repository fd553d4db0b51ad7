import { Refusal, text } from '@dod/runtime';
import * as z from 'zod';
import { shellMcpConfig } from './command-audit.ts';
import { requestMetricQueryListConfig, traceStoreConfig } from './request-queries-and-trace-store.ts';
import { logStoreSchemaFields } from './tools.ts';
import { environmentSchema, httpUrlSchema, nonEmptyStringSchema, positiveDurationSchema } from './value-schemas.ts';

export const prometheusConfig = z.strictObject({
  url: httpUrlSchema,
  token: nonEmptyStringSchema.optional().describe('A bearer token'),
  tenant: nonEmptyStringSchema.optional().describe('Sent as X-Scope-OrgID, which Mimir and Cortex ask for'),
  rules_url: httpUrlSchema
    .optional()
    .describe('Where rules are listed, if not at url: vmalert, or the ruler of Thanos or Mimir'),
  request_queries: requestMetricQueryListConfig,
  trace_store: traceStoreConfig.optional().describe('The Tempo or Jaeger that has the traces of the same services'),
});
export type PrometheusConfig = z.infer<typeof prometheusConfig>;

const peerConfig = z.strictObject({
  url: httpUrlSchema,
  token: nonEmptyStringSchema.describe('An API token of that dod-agent. The viewer role is enough'),
  timeout: positiveDurationSchema.prefault('1m').describe('How long it has to answer a question'),
});
export type PeerAgentConfig = z.infer<typeof peerConfig>;

export const clusterConfig = z
  .strictObject({
    name: nonEmptyStringSchema.describe('The value of the cluster label on its alerts'),
    environment: environmentSchema.prefault('production'),
    context: nonEmptyStringSchema
      .optional()
      .describe("A context in KUBECONFIG. Default: the current one, or the pod's service account"),
    gateway: z
      .strictObject({ url: httpUrlSchema, token: nonEmptyStringSchema })
      .optional()
      .describe('A kubectl gateway, in place of a context. Such a cluster is diagnosed, and never changed'),
    peer: peerConfig
      .optional()
      .describe("The cluster's own dod-agent, in place of a context. It diagnoses, and nothing is changed from here"),
    prometheus: prometheusConfig.optional().describe("Where this cluster's metrics are queried"),
    ...logStoreSchemaFields,
    shell_mcp: shellMcpConfig,
    namespaces: z
      .record(z.string(), environmentSchema)
      .default({})
      .describe('Namespaces whose environment differs, by name or by a pattern with *'),
  })
  .refine(({ context, gateway }) => !(context && gateway), {
    path: ['gateway'],
    error: 'a cluster has a context or a gateway, not both',
  })
  .refine(({ context, gateway, peer }) => !(peer && (context || gateway)), {
    path: ['peer'],
    error: 'a cluster with a peer has no context and no gateway',
  });
export type ClusterConfig = z.infer<typeof clusterConfig>;

const LOCAL: ClusterConfig = { name: '', environment: 'production', namespaces: {} };

/**
 * The cluster that an alert's `cluster` label means, or undefined when that is not certain. An alert with no such label
 * means the only cluster there is, or the one entry without a context or a gateway. It never means a peer's.
 */
export function findClusterConfig(
  { clusters }: { clusters: ClusterConfig[] },
  name: string,
): ClusterConfig | undefined {
  if (name !== '') return clusters.find((cluster) => cluster.name === name);
  if (clusters.every(({ peer }) => peer)) return LOCAL;
  if (clusters.length === 1) return clusters[0];
  return clusters.find(({ context, gateway, peer }) => context === undefined && !gateway && !peer);
}

/**
 * The cluster that another dod-agent means by a name: the entry of that name, or the local one if it has no name here.
 * It is never a peer's, so a question travels one hop, and two that list each other cannot pass one back and forth.
 */
export function requireNonPeerCluster({ clusters }: { clusters: ClusterConfig[] }, name: string): ClusterConfig {
  const found = clusters.find((cluster) => cluster.name === name) ?? (clusters.every(({ peer }) => peer) && LOCAL);
  if (found && !found.peer) return found;
  throw new Refusal(
    'not_found',
    text(`This dod-agent has no cluster of its own named "${name}".`, `本 dod-agent 没有名为“${name}”的自有集群。`),
  );
}

/** The `--context` for suggested commands. A gateway cluster gives its name, so the current context is never used. */
export const getKubectlContext = ({ name, context, gateway }: ClusterConfig): string | undefined =>
  gateway ? name : context;

type Backends = Pick<ClusterConfig, 'prometheus' | 'loki' | 'elasticsearch' | 'shell_mcp'>;
type ConfigWithBackends = Backends & { clusters: ClusterConfig[] };

/** Clusters share the names of their pods, so a top-level back end serves just one: that of alerts with no cluster label. */
export function findClusterBackend<Key extends keyof Backends>(
  config: ConfigWithBackends,
  cluster: ClusterConfig | undefined,
  key: Key,
): Backends[Key] | undefined {
  return cluster?.[key] ?? (cluster && cluster === findClusterConfig(config, '') ? config[key] : undefined);
}

export const findPrometheusConfig = (
  config: ConfigWithBackends,
  cluster: ClusterConfig | undefined,
): PrometheusConfig | undefined => findClusterBackend(config, cluster, 'prometheus');
