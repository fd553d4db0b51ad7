// Slack's Socket Mode: clicks and messages come over a connection that dod-agent opens, so it needs no public address.
import { once } from 'node:events';
import { errorMessage, getProxyAgent, SECOND_MS, timeoutSignal } from '@dod/runtime';
import type { Logger, LogLevel } from '@slack/socket-mode';
import * as z from 'zod';
import { postToChat } from '../post-to-chat.ts';

const CONNECT_TIMEOUT_MS = 15 * SECOND_MS;

interface SocketApp {
  base_url: string;
  app_token: string;
}

interface SocketListener {
  onConnected(): void;
  /** The envelope is acknowledged if this resolves to true. Otherwise Slack may send it again. */
  onEnvelope(type: string, payload: unknown): Promise<boolean>;
}

const ignore = (): void => {};
/** The library would print whole payloads, which are not redacted. Its failures are reported as errors instead. */
const SILENT: Logger = {
  debug: ignore,
  info: ignore,
  warn: ignore,
  error: ignore,
  setLevel: ignore,
  setName: ignore,
  getLevel: () => 'error' as LogLevel,
};

/**
 * Holds one connection until it closes or the signal is aborted, and rejects if it cannot be opened. The caller
 * reconnects, because the library gives up for good, with an unhandled rejection, after some failures.
 */
export async function runSlackSocketMode(app: SocketApp, listener: SocketListener, signal: AbortSignal): Promise<void> {
  const { default: library } = await import('@slack/socket-mode');
  const client = new library.SocketModeClient({
    appToken: app.app_token,
    autoReconnectEnabled: false,
    logger: SILENT,
    clientOptions: {
      slackApiUrl: `${app.base_url}/`,
      agent: await getProxyAgent(new URL(app.base_url)),
      timeout: CONNECT_TIMEOUT_MS,
      retryConfig: { retries: 0 },
      rejectRateLimitedCalls: true,
    },
  });
  client.on('slack_event', ({ type, body, ack }: { type: string; body: unknown; ack: () => Promise<void> }) => {
    listener
      .onEnvelope(type, body)
      .then((isDone) => (isDone ? ack() : undefined))
      .catch(ignore);
  });
  if (signal.aborted) return;

  const done = new AbortController();
  const stopped = once(signal, 'abort', { signal: done.signal }).catch(ignore);
  const closed = new Promise((resolve) => client.once('disconnected', resolve));
  const late = once(timeoutSignal(CONNECT_TIMEOUT_MS), 'abort').then(() => {
    throw new Error('no greeting came in time');
  });
  try {
    await Promise.race([client.start().then(() => listener.onConnected()), late, stopped]);
    await Promise.race([closed, stopped]);
  } catch (error) {
    throw new Error(`Slack's Socket Mode cannot connect: ${error ? errorMessage(error) : 'the connection closed'}`);
  } finally {
    done.abort();
    // A connection that is still being opened is closed as soon as it is there.
    client.once('connected', () => void client.disconnect());
    void client.disconnect();
  }
}

/** Asks for the address of a connection, which proves the token, and does not connect. */
export async function checkSlackAppToken(app: SocketApp, signal: AbortSignal): Promise<void> {
  const answer = z.object({ ok: z.boolean(), error: z.string().default('no reason') });
  const request = { url: `${app.base_url}/apps.connections.open`, token: app.app_token, body: {}, signal };
  const { ok, error } = await postToChat('Slack', answer, request);
  if (!ok) throw new Error(`Slack answered ${error}.`);
}
