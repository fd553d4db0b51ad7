import { once } from 'node:events';
import { connect, isIP } from 'node:net';
import { connect as connectTls } from 'node:tls';
import { ALERTMANAGER_ALERTS_REQUEST } from '@dod/alerts';
import type { Config } from '@dod/config';
import { findProxyUrl, sendRequest } from '@dod/runtime';
import { DOCTOR_CHECK_TIMEOUT_MS, type DoctorCheckResult, runDoctorCheck } from './run-check.ts';

/** Its address is never shown whole, since that may hold a secret. */
export function checkAlertmanager({ url, token }: Config['alertmanagers'][number]): Promise<DoctorCheckResult> {
  return runDoctorCheck(
    `alertmanager ${new URL(url).host}`,
    'Check its url and token under alertmanagers.',
    async () => {
      const response = await sendRequest({ url, token, ...ALERTMANAGER_ALERTS_REQUEST });
      const alerts = response.json();
      if (!Array.isArray(alerts)) throw new Error(`It answered ${response.status}, without a list of alerts`);
      return `connected; alerts held: ${alerts.length}`;
    },
  );
}

/** Connects and sends nothing, since any request might page someone. Behind a proxy, it connects to the proxy. */
export async function probeConnection(url: string): Promise<string> {
  const proxy = findProxyUrl(new URL(url));
  if (proxy && !URL.canParse(proxy)) throw new Error('HTTPS_PROXY or HTTP_PROXY is not a valid address');
  const { protocol, hostname, port, origin } = new URL(proxy ?? url);
  const host = hostname.replace(/^\[|\]$/g, '');
  const secure = protocol === 'https:';
  const socket = secure
    ? connectTls({ host, port: Number(port || 443), servername: isIP(host) ? undefined : host })
    : connect({ host, port: Number(port || 80) });
  socket.setTimeout(DOCTOR_CHECK_TIMEOUT_MS, () => socket.destroy(new Error(`${origin} did not answer`)));
  await once(socket, secure ? 'secureConnect' : 'connect').finally(() => socket.destroy());
  return `${proxy ? 'its proxy ' : ''}${origin} accepts connections; nothing was sent`;
}

export function checkWebhook({ name, url }: { name: string; url: string }): Promise<DoctorCheckResult> {
  return runDoctorCheck(`webhook ${name}`, 'Check its url.', () => probeConnection(url));
}
