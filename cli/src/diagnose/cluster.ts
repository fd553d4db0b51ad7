import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import {
  apiSource,
  connectCluster,
  connectGateway,
  connectPrometheus,
  gatewaySource,
  loadRecording,
  replay,
  type Tap,
} from '@dod/cluster';
import type { ClusterConfig, Config } from '@dod/config';
import type { Inquiry } from '@dod/investigation';
import { createRedactor, type Redact } from '@dod/observations';
import { Refusal } from '@dod/runtime';
import type { Options } from './diagnose.ts';

export interface OpenCluster extends Pick<Inquiry, 'source' | 'now' | 'context' | 'prometheus'> {
  /** Its entry in the configuration, which picks the back ends. A recording has none. */
  cluster?: ClusterConfig | undefined;
  /** What is investigated when the command line does not say. */
  usualScope(this: void): Promise<Inquiry['scope']>;
}

/** A person at a terminal expects kubectl's default file. The services never read it. */
function findKubeconfig(): string | undefined {
  const usual = join(homedir(), '.kube', 'config');
  return process.env.KUBECONFIG || (existsSync(usual) ? usual : undefined);
}

function chosenCluster({ cluster, context }: Options, clusters: ClusterConfig[]): ClusterConfig | undefined {
  if (cluster === undefined)
    return clusters.length === 1 && !clusters[0]?.peer && context === undefined ? clusters[0] : undefined;
  const found = clusters.find(({ name }) => name === cluster);
  if (found) return found;
  const known = clusters.map(({ name }) => name).join(', ');
  throw new Refusal(
    'not_found',
    `There is no cluster "${cluster}". ${known ? `The configuration has ${known}.` : 'Give a configuration that lists it with --config.'}`,
  );
}

async function backEndsFor(
  { context }: Options,
  config: Config,
  chosen: ClusterConfig | undefined,
  redact: Redact,
): Promise<Pick<OpenCluster, 'cluster' | 'prometheus'>> {
  const { findCluster, prometheusOf } = await import('@dod/config');
  const isByContext = context !== undefined && config.clusters.length > 0;
  const cluster =
    chosen ?? (isByContext ? config.clusters.find((one) => one.context === context) : findCluster(config, ''));
  const address = prometheusOf(config, cluster);
  return { cluster, prometheus: address && connectPrometheus(address, redact) };
}

export async function openCluster(
  options: Options,
  config: Config | undefined,
  { redact, budget, tap }: { redact: Redact; budget: AbortSignal; tap: Tap | undefined },
): Promise<OpenCluster> {
  const { from, namespace } = options;
  const now = new Date();
  if (from !== undefined) {
    const recording = await loadRecording(from);
    // Keyed by the file, so that its placeholders are the same at every replay, and cannot be guessed without it.
    const key = Object.values(recording.kubectl).reduce((hash, text) => hash.update(text), createHash('sha256'));
    const replayed = replay(recording, createRedactor(key.digest('hex')), namespace, now);
    return { ...replayed, usualScope: async () => replayed.scope };
  }
  const cluster = chosenCluster(options, config?.clusters ?? []);
  if (cluster?.peer)
    throw new Refusal(
      'invalid',
      `The cluster ${cluster.name} has a dod-agent of its own. Use dod ask --cluster ${cluster.name}.`,
    );
  const backEnds = config && (await backEndsFor(options, config, cluster, redact));
  if (cluster?.gateway) {
    return {
      ...backEnds,
      source: gatewaySource(connectGateway(cluster.gateway, budget), { redact, now, budget, tap }),
      now,
      context: (await import('@dod/config')).contextForAdvice(cluster),
      usualScope: async () => ({ namespace: 'default' }),
    };
  }
  const context = options.context ?? cluster?.context;
  const api = connectCluster({ kubeconfig: findKubeconfig(), context });
  return {
    source: apiSource(api, redact, budget, tap),
    ...backEnds,
    now,
    context,
    // A kubeconfig that cannot be used fails every read as well, and the report then says why.
    usualScope: async () => ({ namespace: await api.defaultNamespace().catch(() => 'default') }),
  };
}
