import { existsSync, readFileSync, statSync } from 'node:fs';
import { delimiter, dirname, resolve } from 'node:path';
import { decodeText, errorMessage, findProxyUrl, Refusal } from '@dod/runtime';
import type { Cluster, KubeConfig } from '@kubernetes/client-node';
import { load as parseYaml } from 'js-yaml';
import {
  kubeContextUnusableMessage,
  kubeconfigMissingMessage,
  kubeconfigUnreadableMessage,
  NO_CLUSTER_CONFIGURED_MESSAGE,
} from '../messages.ts';
import type { ExecPluginConfig } from './exec-credential-plugin.ts';

export interface KubeconfigSelection {
  /** The value of KUBECONFIG: one path or a list. Without it, the pod's service account is used. */
  kubeconfig: string | undefined;
  /** Default: the current context. */
  context?: string | undefined;
}

/** A user as the file has it. The library does not read these fields, or does not treat them as kubectl does. */
interface KubeconfigUser {
  exec?: ExecPluginConfig;
  tokenFile?: string;
  username?: string;
  password?: string;
  'as-groups'?: string[];
  'as-uid'?: string;
}

export interface LoadedKubeconfig {
  config: KubeConfig;
  cluster: Cluster;
  user: KubeconfigUser;
  server: string;
  namespace: string;
}

const SERVICE_ACCOUNT_TOKEN = '/var/run/secrets/kubernetes.io/serviceaccount/token';

/** Whether there is any cluster to talk to: a kubeconfig was named, or this is a pod with a service account. */
export function isClusterConfigured(kubeconfig: string | undefined): boolean {
  return Boolean(kubeconfig) || (Boolean(process.env.KUBERNETES_SERVICE_HOST) && existsSync(SERVICE_ACCOUNT_TOKEN));
}

/** Changes whenever one of the files does. */
export function getKubeconfigFingerprint({ kubeconfig }: KubeconfigSelection): string {
  const files = (kubeconfig?.split(delimiter) ?? []).map((path) => statSync(path, { throwIfNoEntry: false }));
  return files.map((file) => `${file?.mtimeMs}:${file?.size}`).join();
}

function loadFile(Config: typeof KubeConfig, path: string, users: Map<string, KubeconfigUser>): KubeConfig {
  const part = new Config();
  try {
    const text = decodeText(readFileSync(path));
    if (text === undefined) throw new Error('it is neither UTF-8 nor UTF-16');
    part.loadFromString(text, { onInvalidEntry: 'filter' });
    part.makePathsAbsolute(dirname(path));
    const listed = (parseYaml(text) as { users?: { name: string; user?: KubeconfigUser }[] | null }).users ?? [];
    for (const { name, user } of listed) {
      const { exec, tokenFile } = user ?? {};
      if (user && tokenFile) user.tokenFile = resolve(dirname(path), tokenFile);
      // A bare command is looked for on the PATH.
      if (exec && /[/\\]/.test(exec.command)) exec.command = resolve(dirname(path), exec.command);
      if (!users.has(name)) users.set(name, user ?? {});
    }
  } catch (error) {
    // A YAML error goes on to quote the file, credentials included.
    throw new Refusal('invalid', kubeconfigUnreadableMessage(path, errorMessage(error).split('\n')[0] ?? ''));
  }
  return part;
}

/** Merges as kubectl does: a missing file is skipped, and the first file to define a name wins. */
function loadFiles(Config: typeof KubeConfig, kubeconfig: string, users: Map<string, KubeconfigUser>): KubeConfig {
  const parts = kubeconfig
    .split(delimiter)
    .filter((path) => existsSync(path))
    .map((path) => loadFile(Config, path, users));
  if (parts.length === 0) throw new Refusal('invalid', kubeconfigMissingMessage(kubeconfig));

  const merged = new Config();
  merged.loadFromOptions({
    // The library accepts a plain http server, such as `kubectl proxy`, only with this flag.
    clusters: parts
      .flatMap((part) => part.clusters)
      .map((cluster) => (cluster.server.startsWith('http:') ? { ...cluster, skipTLSVerify: true } : cluster)),
    users: parts.flatMap((part) => part.users).map((user) => ({ ...user, exec: undefined })),
    contexts: parts.flatMap((part) => part.contexts),
    currentContext: parts.find((part) => part.currentContext)?.currentContext ?? '',
  });
  return merged;
}

export async function loadKubeconfig({ kubeconfig, context }: KubeconfigSelection): Promise<LoadedKubeconfig> {
  if (!isClusterConfigured(kubeconfig)) throw new Refusal('invalid', NO_CLUSTER_CONFIGURED_MESSAGE);
  // Importing the library's index takes seconds; this one file holds all that is needed.
  const { KubeConfig: Config } = await import('@kubernetes/client-node/dist/config.js');
  const users = new Map<string, KubeconfigUser>();
  const config = kubeconfig ? loadFiles(Config, kubeconfig, users) : new Config();
  if (!kubeconfig) config.loadFromCluster();
  if (context) config.setCurrentContext(context);

  const cluster = config.getCurrentCluster();
  if (!cluster) {
    const known = config.contexts.map(({ name }) => name).join(', ');
    throw new Refusal('invalid', kubeContextUnusableMessage(config.currentContext, known));
  }
  const proxyUrl = cluster.proxyUrl ?? findProxyUrl(new URL(cluster.server));
  return {
    config,
    cluster: Object.assign(cluster, { proxyUrl }),
    user: users.get(config.getCurrentUser()?.name ?? '') ?? {},
    server: cluster.server.replace(/\/$/, ''),
    namespace: config.getContextObject(config.currentContext)?.namespace ?? 'default',
  };
}
