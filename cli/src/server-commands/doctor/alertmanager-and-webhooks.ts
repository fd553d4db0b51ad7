import { once } from 'node:events';
import { connect, isIP } from 'node:net';
import { connect as connectTls } from 'node:tls';
import { ALERTMANAGER_ALERTS_REQUEST } from '@dod/alerts';
import type { Config } from '@dod/config';
import { findProxyUrl, sendRequest } from '@dod/runtime';
import { type Translated, translate } from '../../language.ts';
import { DOCTOR_CHECK_TIMEOUT_MS, type DoctorCheckResult, runDoctorCheck } from './run-check.ts';

/** Its address is never shown whole, since that may hold a secret. */
export function checkAlertmanager({ url, token }: Config['alertmanagers'][number]): Promise<DoctorCheckResult> {
  return runDoctorCheck(
    `alertmanager ${new URL(url).host}`,
    translate('Check its url and token under alertmanagers.', '请检查 alertmanagers 下它的 url 和 token。'),
    async () => {
      const response = await sendRequest({ url, token, ...ALERTMANAGER_ALERTS_REQUEST });
      const alerts = response.json();
      if (!Array.isArray(alerts))
        throw new Error(
          translate(
            `It answered ${response.status}, without a list of alerts`,
            `它返回了 ${response.status}，但没有告警列表`,
          ),
        );
      return translate(`connected; alerts held: ${alerts.length}`, `已连接；现有告警：${alerts.length}`);
    },
  );
}

/** Connects and sends nothing, since any request might page someone. Behind a proxy, it connects to the proxy. */
export async function probeConnection(url: string): Promise<Translated> {
  const proxy = findProxyUrl(new URL(url));
  if (proxy && !URL.canParse(proxy))
    throw new Error(
      translate('HTTPS_PROXY or HTTP_PROXY is not a valid address', 'HTTPS_PROXY 或 HTTP_PROXY 不是有效的地址'),
    );
  const { protocol, hostname, port, origin } = new URL(proxy ?? url);
  const host = hostname.replace(/^\[|\]$/g, '');
  const secure = protocol === 'https:';
  const socket = secure
    ? connectTls({ host, port: Number(port || 443), servername: isIP(host) ? undefined : host })
    : connect({ host, port: Number(port || 80) });
  socket.setTimeout(DOCTOR_CHECK_TIMEOUT_MS, () =>
    socket.destroy(new Error(translate(`${origin} did not answer`, `${origin} 没有响应`))),
  );
  await once(socket, secure ? 'secureConnect' : 'connect').finally(() => socket.destroy());
  return translate(
    `${proxy ? 'its proxy ' : ''}${origin} accepts connections; nothing was sent`,
    `${proxy ? '其代理 ' : ''}${origin} 可以连接；未发送任何内容`,
  );
}

export function checkWebhook({ name, url }: { name: string; url: string }): Promise<DoctorCheckResult> {
  return runDoctorCheck(`webhook ${name}`, translate('Check its url.', '请检查它的 url。'), () => probeConnection(url));
}
