import * as z from 'zod';
import { environment } from './values.ts';

export const clusterConfig = z.strictObject({
  name: z.string().min(1).describe('The value of the cluster label on its alerts'),
  environment: environment.prefault('production'),
  context: z
    .string()
    .min(1)
    .optional()
    .describe("A context in KUBECONFIG. Default: the current one, or the pod's service account"),
  namespaces: z
    .record(z.string(), environment)
    .default({})
    .describe('Namespaces whose environment differs, by name or by a pattern with *'),
});
export type ClusterConfig = z.infer<typeof clusterConfig>;

const LOCAL: ClusterConfig = { name: '', environment: 'production', namespaces: {} };

/**
 * The cluster that an alert's `cluster` label means, or undefined when that is not certain. An alert with no such label
 * means the only cluster there is, or the one entry without a context.
 */
export function findCluster({ clusters }: { clusters: ClusterConfig[] }, name: string): ClusterConfig | undefined {
  if (name !== '') return clusters.find((cluster) => cluster.name === name);
  if (clusters.length <= 1) return clusters[0] ?? LOCAL;
  return clusters.find((cluster) => cluster.context === undefined);
}
