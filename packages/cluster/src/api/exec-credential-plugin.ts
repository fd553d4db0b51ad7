// Runs a kubeconfig's credential plug-in, such as those of EKS, GKE and AKS, as kubectl does.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { MINUTE_MS } from '@dod/runtime';
import type { Cluster } from '@kubernetes/client-node';

export interface ExecPluginConfig {
  apiVersion?: string;
  command: string;
  args?: string[] | null;
  env?: { name: string; value: string }[] | null;
  provideClusterInfo?: boolean;
}

export interface ExecCredential {
  token?: string;
  clientCertificateData?: string;
  clientKeyData?: string;
  /** Without it, the credential is used until the server refuses it. */
  expirationTimestamp?: string;
}

export async function runExecPlugin(plugin: ExecPluginConfig, cluster: Cluster): Promise<ExecCredential> {
  const clusterInfo = {
    server: cluster.server,
    'certificate-authority-data': cluster.caData,
    'tls-server-name': cluster.tlsServerName,
    'insecure-skip-tls-verify': cluster.skipTLSVerify,
  };
  const spec = { interactive: false, ...(plugin.provideClusterInfo && { cluster: clusterInfo }) };
  const env = {
    ...process.env,
    ...Object.fromEntries((plugin.env ?? []).map(({ name, value }) => [name, value])),
    KUBERNETES_EXEC_INFO: JSON.stringify({ kind: 'ExecCredential', apiVersion: plugin.apiVersion, spec }),
  };
  const running = promisify(execFile)(plugin.command, plugin.args ?? [], { env, timeout: 2 * MINUTE_MS });
  running.child.stdin?.end();
  // Node's own message repeats the arguments, and JSON's repeats the output. Either may hold a secret.
  const { stdout } = await running.catch(({ stderr, code }: { stderr?: string; code?: unknown }) => {
    throw new Error(stderr || `${plugin.command} failed (${String(code)})`);
  });
  try {
    return { ...(JSON.parse(stdout) as { status: ExecCredential }).status };
  } catch {
    throw new Error(`${plugin.command} did not print an ExecCredential`);
  }
}
