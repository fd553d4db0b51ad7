import { once } from 'node:events';
import { connect, isIP } from 'node:net';
import { connect as connectTls } from 'node:tls';
import { connectCluster, connectGateway, hasCluster } from '@dod/cluster';
import type { Config, PeerConfig } from '@dod/config';
import * as z from 'zod';
import { NO_CLUSTER } from '../environment.ts';
import { check, type Finding, TIMEOUT_MS, warning } from './check.ts';

function checkGateway(name: string, address: { url: string; token: string }): Promise<Finding> {
  return check(
    `cluster ${name}`,
    'Check the url and token of its gateway, and that the gateway may list pods.',
    async () => {
      // Its /health answers even when kubectl cannot reach the cluster.
      await connectGateway(
        address,
        AbortSignal.timeout(TIMEOUT_MS),
      )({ verb: 'get', kind: 'Pod', namespace: 'default' });
      return 'connected through a kubectl gateway, and may list pods in default; it is diagnosed, and never changed';
    },
  );
}

function checkPeer(name: string, { url, token }: PeerConfig): Promise<Finding> {
  return check(
    `cluster ${name}`,
    'Check the url and token of its peer, and that both call the cluster by one name.',
    async () => {
      const { callPeer } = await import('@dod/diagnose/peers');
      await callPeer({ url, token, timeout: TIMEOUT_MS }, `/clusters/${encodeURIComponent(name)}`, z.object({}));
      return 'its own dod-agent answers; it is diagnosed there, and never changed from here';
    },
  );
}

export async function checkClusters({ clusters }: Config, kubeconfig: string | undefined): Promise<Finding[]> {
  if (clusters.length === 0 && !hasCluster(kubeconfig)) return [warning('cluster', NO_CLUSTER)];
  const hasUnlisted = clusters.every(({ peer }) => peer) && hasCluster(kubeconfig);
  const targets: Partial<Config['clusters'][number]>[] = hasUnlisted ? [{}, ...clusters] : clusters;
  return Promise.all(
    targets.map(({ name = '', context, gateway, peer }) =>
      peer
        ? checkPeer(name, peer)
        : gateway
          ? checkGateway(name, gateway)
          : check(`cluster ${name}`.trim(), 'Check KUBECONFIG, and that its user may list pods.', async () => {
              const api = connectCluster({ kubeconfig, context });
              const namespace = await api.defaultNamespace();
              // Anyone may ask for the version, so it would prove nothing about the credentials.
              await api.get(`/api/v1/namespaces/${namespace}/pods`, {
                query: { limit: 1 },
                signal: AbortSignal.timeout(TIMEOUT_MS),
              });
              return `connected, and may list pods in ${namespace}`;
            }),
    ),
  );
}

/** Its address is never shown whole, since that may hold a secret. */
export function checkAlertmanager({ url, token }: Config['alertmanagers'][number]): Promise<Finding> {
  return check(`alertmanager ${new URL(url).host}`, 'Check its url and token under alertmanagers.', async () => {
    const response = await fetch(`${url.replace(/\/+$/, '')}/api/v2/alerts`, {
      headers: token ? { authorization: `Bearer ${token}` } : {},
      signal: AbortSignal.timeout(TIMEOUT_MS),
    }).catch((error: Error) => {
      throw error.cause ?? new Error(error.message.replace(/: http.*/, ''));
    });
    const alerts: unknown = await response.json().catch(() => undefined);
    if (!Array.isArray(alerts)) throw new Error(`It answered ${response.status}, without a list of alerts`);
    return `connected; alerts held: ${alerts.length}`;
  });
}

/** Connects and sends nothing, since any request might page someone. */
export function checkWebhook({ name, url }: { name: string; url: string }): Promise<Finding> {
  return check(`webhook ${name}`, 'Check its url.', async () => {
    const { protocol, hostname, port, origin } = new URL(url);
    const host = hostname.replace(/^\[|\]$/g, '');
    const secure = protocol === 'https:';
    const socket = secure
      ? connectTls({ host, port: Number(port || 443), servername: isIP(host) ? undefined : host })
      : connect({ host, port: Number(port || 80) });
    socket.setTimeout(TIMEOUT_MS, () => socket.destroy(new Error(`${origin} did not answer`)));
    await once(socket, secure ? 'secureConnect' : 'connect').finally(() => socket.destroy());
    return `${origin} accepts connections; nothing was sent`;
  });
}
