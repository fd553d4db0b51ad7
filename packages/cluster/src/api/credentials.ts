import { readFile } from 'node:fs/promises';
import type { Agent } from 'node:http';
import type { RequestOptions } from 'node:https';
import { buildBasicAuthHeader, errorMessage, type HttpRequest, Refusal, SECOND_MS } from '@dod/runtime';
import { credentialsUnusableMessage } from '../messages.ts';
import { type ExecCredential, runExecPlugin } from './exec-credential-plugin.ts';
import type { LoadedKubeconfig } from './kubeconfig.ts';

const MAX_SOCKETS = 16;
const IDLE_SOCKET_MS = 30 * SECOND_MS;

export interface KubeCredentialProvider {
  /** What a request needs in order to be made as the kubeconfig's user. */
  get(): Promise<Pick<HttpRequest, 'agent' | 'headers'>>;
  /** Drops the plug-in's credential after the server refused it. Says whether there was one. */
  expire(): boolean;
}

export function createKubeCredentialProvider({ config, cluster, user }: LoadedKubeconfig): KubeCredentialProvider {
  let fromPlugin: ExecCredential | undefined;
  let pool: { certificate: string; agent: Agent } | undefined;
  let pending: ReturnType<KubeCredentialProvider['get']> | undefined;

  async function authenticate(): ReturnType<KubeCredentialProvider['get']> {
    if (user.exec && (!fromPlugin || Date.parse(fromPlugin.expirationTimestamp ?? '') <= Date.now()))
      fromPlugin = await runExecPlugin(user.exec, cluster);
    const { clientCertificateData: cert, clientKeyData: key } = fromPlugin ?? {};
    const options: RequestOptions = { timeout: IDLE_SOCKET_MS, cert, key };
    await config.applyToHTTPSOptions(options);
    // The library makes a new agent each time. One is kept until the client certificate is rotated.
    const certificate = String(options.cert);
    if (pool?.certificate !== certificate) {
      const agent = Object.assign(options.agent as Agent, { keepAlive: true, maxSockets: MAX_SOCKETS });
      pool = { certificate, agent };
    }
    const token = user.tokenFile ? (await readFile(user.tokenFile, 'utf8')).trim() : fromPlugin?.token;
    const headers = {
      authorization: user.username && buildBasicAuthHeader(user.username, user.password ?? ''),
      ...(options.headers as object),
      ...(token && { Authorization: `Bearer ${token}` }),
      'impersonate-group': user['as-groups'],
      'impersonate-uid': user['as-uid'],
    };
    return { agent: pool.agent, headers };
  }

  return {
    // Parallel calls share one run of a plug-in.
    get: () =>
      (pending ??= authenticate()
        .catch((error: unknown) => {
          throw new Refusal('unauthenticated', credentialsUnusableMessage(errorMessage(error).trim()));
        })
        .finally(() => (pending = undefined))),
    expire() {
      fromPlugin = undefined;
      return Boolean(user.exec);
    },
  };
}
