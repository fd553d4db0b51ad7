import { parseSlackEnvelope, runSlackSocketMode } from '@dod/channels';
import { errorMessage, MINUTE_MS, Refusal, SECOND_MS } from '@dod/runtime';
import { publishChatCallback } from './chat-callbacks.ts';
import type { Dependencies } from './dependencies.ts';

/** Slack allows about 50 new connections a minute. */
const PAUSE_MS = 3 * SECOND_MS;

/** Keeps a Socket Mode connection open for as long as the service runs, if Slack has an `app_token`. */
export function startSlackSocket(dependencies: Dependencies): void {
  const { config, lifetime, log, clock, redact } = dependencies;
  if (!config.slack?.app_token) return;
  const app = { ...config.slack, app_token: config.slack.app_token };

  async function onEnvelope(type: string, payload: unknown): Promise<boolean> {
    try {
      await publishChatCallback(dependencies, parseSlackEnvelope(type, payload, clock()));
      return true;
    } catch (error) {
      log.warn({ source: 'slack', reason: redact(errorMessage(error)) }, 'could not take a Socket Mode envelope');
      return error instanceof Refusal;
    }
  }

  let hasJustReconnected = false;
  let loggedAt = -Infinity;
  lifetime.every('hold the Slack socket', PAUSE_MS, async () => {
    const began = performance.now();
    try {
      await runSlackSocketMode(app, { onEnvelope, onConnected: () => log.info('connected to Slack') }, lifetime.signal);
    } catch (error) {
      if (began - loggedAt < MINUTE_MS) return false;
      loggedAt = began;
      log.error({ reason: errorMessage(error) }, "Slack's buttons do not work. Check slack.app_token");
      return false;
    }
    // Slack ends a connection every few hours. The next is opened at once, unless they keep ending early.
    hasJustReconnected = !hasJustReconnected || performance.now() - began > PAUSE_MS;
    return hasJustReconnected;
  });
}
