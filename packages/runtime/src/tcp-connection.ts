// Connections for protocols other than HTTP. Most proxies refuse to carry those, so the proxy is only the second choice.
import { once } from 'node:events';
import { request as requestOverHttp } from 'node:http';
import { request as requestOverHttps } from 'node:https';
import { connect, isIPv6, type Socket } from 'node:net';
import { addAbortSignal } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { errorMessage } from './errors.ts';
import { findProxyUrl } from './proxy.ts';

/** A firewall that drops packets never answers, so the proxy is asked after this long, while the direct attempt goes on. */
const DIRECT_HEAD_START_MS = 1000;

async function connectDirectly(host: string, port: number, signal: AbortSignal): Promise<Socket> {
  const socket = connect({ host, port });
  await once(socket, 'connect', { signal }).catch((error: unknown) => {
    socket.destroy();
    throw error;
  });
  return socket;
}

async function connectThroughProxy(proxy: string, target: string, signal: AbortSignal): Promise<Socket> {
  if (!URL.canParse(proxy)) throw new Error('HTTPS_PROXY is not a valid address');
  const { protocol, origin, username, password } = new URL(proxy);
  const login = Buffer.from(decodeURIComponent(`${username}:${password}`)).toString('base64');
  const headers = { host: target, ...(username && { 'proxy-authorization': `Basic ${login}` }) };
  const send = protocol === 'https:' ? requestOverHttps : requestOverHttp;
  const request = send(origin, { method: 'CONNECT', path: target, headers, agent: false }).on('error', () => {});
  const [{ statusCode }, socket, head] = await once(request.end(), 'connect', { signal }).catch((error: unknown) => {
    request.destroy();
    throw error;
  });
  if (statusCode !== 200) {
    socket.destroy();
    throw new Error(`it answered ${statusCode}`);
  }
  // The server's greeting may have come with the proxy's answer.
  socket.unshift(head);
  return socket;
}

async function connectEitherWay(host: string, port: number, signal: AbortSignal): Promise<Socket> {
  const target = `${isIPv6(host) ? `[${host}]` : host}:${port}`;
  const proxy = findProxyUrl(new URL(`https://${target}`));
  if (!proxy) return connectDirectly(host, port, signal);

  const decided = new AbortController();
  const attempt = AbortSignal.any([signal, decided.signal]);
  const direct = connectDirectly(host, port, attempt);
  const headStart = sleep(DIRECT_HEAD_START_MS, undefined, { signal: attempt });
  const proxied = Promise.race([headStart, direct.then(() => headStart).catch(() => {})]).then(() => {
    attempt.throwIfAborted();
    return connectThroughProxy(proxy, target, attempt);
  });
  try {
    return await Promise.any([direct, proxied]);
  } catch (error) {
    const [directly, throughProxy] = (error as AggregateError).errors.map(errorMessage);
    throw new Error(`${directly}. The proxy did not reach it either: ${throughProxy}`);
  } finally {
    decided.abort();
  }
}

/** Connects directly, or else through HTTPS_PROXY unless NO_PROXY names the host. The signal also ends the connection. */
export async function openTcpConnection(host: string, port: number, signal: AbortSignal): Promise<Socket> {
  return addAbortSignal(
    signal,
    (await connectEitherWay(host, port, signal)).on('error', () => {}),
  );
}
