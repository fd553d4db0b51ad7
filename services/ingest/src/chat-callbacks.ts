// Receives chat messages and clicks. Ingest only verifies and publishes them, so it answers within milliseconds.
import type { IncomingMessage } from 'node:http';
import {
  type ChatCallback,
  type ChatCallbackParser,
  createSeatalkCallbackParser,
  createSlackCallbackParser,
} from '@dod/channels';
import { chatCallbackReceivedTask, chatGroupJoinedTask } from '@dod/events';
import { Refusal, text } from '@dod/runtime';
import { redactAndTruncate } from './alert-size-limits.ts';
import type { Dependencies } from './dependencies.ts';
import { createBodyReader } from './http-body.ts';
import type { WebhookEndpoint } from './webhooks.ts';

/** A Slack click carries its whole card. */
const MAX_BODY_BYTES = 256 * 1024;
const TEXT_CHARACTERS = 2000;

export async function publishChatCallback(
  { bus, redact }: Dependencies,
  callback: ChatCallback | undefined,
): Promise<void> {
  if (callback?.kind === 'click') await bus.publish(chatCallbackReceivedTask, 'critical', [callback]);
  if (callback?.kind === 'message') {
    const redacted = redactAndTruncate(redact, callback.text, TEXT_CHARACTERS);
    await bus.publish(chatCallbackReceivedTask, 'normal', [{ ...callback, text: redacted }]);
  }
}

export function createChatWebhookEndpoints(dependencies: Dependencies): WebhookEndpoint[] {
  const { config, bus, clock } = dependencies;
  const withBody = createBodyReader(MAX_BODY_BYTES, text('body: expected at most 256 KiB', 'body：最大 256 KiB'));

  async function receive(
    name: string,
    read: ChatCallbackParser | undefined,
    request: IncomingMessage,
  ): Promise<object> {
    if (!read)
      throw new Refusal(
        'not_found',
        text(
          `The configuration has no ${name} key with a signing_secret.`,
          `配置中没有带 signing_secret 的 ${name} 项。`,
        ),
      );
    return withBody(request, async (bytes) => {
      const { answer = {}, callback, joined } = read(request.headers, bytes, clock());
      if (joined) await bus.publish(chatGroupJoinedTask, 'normal', [joined]);
      await publishChatCallback(dependencies, callback);
      return answer;
    });
  }

  const slackSecret = config.slack?.signing_secret;
  const readers = {
    seatalk: config.seatalk && createSeatalkCallbackParser(config.seatalk),
    slack: slackSecret ? createSlackCallbackParser({ signing_secret: slackSecret }) : undefined,
  };
  return Object.entries(readers).map(([name, read]) => ({
    name,
    status: 200,
    receive: (request) => receive(name, read, request),
  }));
}
