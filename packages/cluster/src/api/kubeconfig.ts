import { existsSync } from 'node:fs';
import { delimiter } from 'node:path';
import { errorMessage, Refusal } from '@dod/runtime';
import type { KubeConfig } from '@kubernetes/client-node';
import { contextUnusable, kubeconfigMissing, kubeconfigUnreadable, NO_CLUSTER_CONFIGURED } from '../messages.ts';

export interface ClusterAddress {
  /** The value of KUBECONFIG: one path or a list. Without it, the pod's service account is used. */
  kubeconfig: string | undefined;
  /** Default: the current context. */
  context?: string | undefined;
}

const SERVICE_ACCOUNT_TOKEN = '/var/run/secrets/kubernetes.io/serviceaccount/token';

/** Whether there is any cluster to talk to: a kubeconfig was named, or this is a pod with a service account. */
export function isClusterConfigured(kubeconfig: string | undefined): boolean {
  return Boolean(kubeconfig) || (Boolean(process.env.KUBERNETES_SERVICE_HOST) && existsSync(SERVICE_ACCOUNT_TOKEN));
}

/** Merges as kubectl does: a missing file is skipped, and the first file to define a name wins. */
function loadFiles(Config: typeof KubeConfig, kubeconfig: string): KubeConfig {
  const parts = kubeconfig
    .split(delimiter)
    .filter((path) => existsSync(path))
    .map((path) => {
      const part = new Config();
      try {
        part.loadFromFile(path, { onInvalidEntry: 'filter' });
      } catch (error) {
        // A YAML error goes on to quote the file, credentials included.
        throw new Refusal('invalid', kubeconfigUnreadable(path, errorMessage(error).split('\n')[0] ?? ''));
      }
      return part;
    });
  if (parts.length === 0) throw new Refusal('invalid', kubeconfigMissing(kubeconfig));

  const merged = new Config();
  merged.loadFromOptions({
    // The library accepts a plain http server, such as `kubectl proxy`, only with this flag.
    clusters: parts
      .flatMap((part) => part.clusters)
      .map((cluster) => (cluster.server.startsWith('http:') ? { ...cluster, skipTLSVerify: true } : cluster)),
    users: parts.flatMap((part) => part.users),
    contexts: parts.flatMap((part) => part.contexts),
    currentContext: parts.find((part) => part.currentContext)?.currentContext ?? '',
  });
  return merged;
}

export async function loadKubeconfig({
  kubeconfig,
  context,
}: ClusterAddress): Promise<{ config: KubeConfig; server: string; namespace: string }> {
  if (!isClusterConfigured(kubeconfig)) throw new Refusal('invalid', NO_CLUSTER_CONFIGURED);
  // Importing the library's index takes seconds; this one file holds all that is needed.
  const { KubeConfig: Config } = await import('@kubernetes/client-node/dist/config.js');
  const config = kubeconfig ? loadFiles(Config, kubeconfig) : new Config();
  if (!kubeconfig) config.loadFromCluster();
  if (context) config.setCurrentContext(context);

  const cluster = config.getCurrentCluster();
  if (!cluster) {
    const known = config.contexts.map(({ name }) => name).join(', ');
    throw new Refusal('invalid', contextUnusable(config.currentContext, known));
  }
  return {
    config,
    server: cluster.server.replace(/\/$/, ''),
    namespace: config.getContextObject(config.currentContext)?.namespace ?? 'default',
  };
}
