import { createBatcher, errorMessage, Outage, Refusal, text } from '@dod/runtime';
import type { BusConnection } from './connection.ts';

/** Characters of JSON in one message. At three bytes each it stays under NATS's default limit of 1 MiB. */
const MESSAGE_CHARACTERS = 300_000;
const ITEMS_PER_MESSAGE = 1000;

/** What a dead letter adds to its item. */
const ENVELOPE_BYTES = 16_384;

/** The JSON of a value. One that no message could hold is refused, since trying again would never help. */
export function encodeMessage({ connection }: BusConnection, value: unknown): string {
  const json = JSON.stringify(value);
  const limit = (connection.info?.max_payload ?? Infinity) - ENVELOPE_BYTES;
  if (3 * json.length <= limit || Buffer.byteLength(json) <= limit) return json;
  const size = Buffer.byteLength(json);
  throw new Refusal(
    'too_large',
    text(`A message of ${size} bytes is over the limit of ${limit}.`, `消息有 ${size} 字节，超过了 ${limit} 的上限。`),
  );
}

/** A message is a JSON array of items, which are given encoded. */
export function* packItemsIntoMessages(items: string[]): Generator<string> {
  let parts: string[] = [];
  let size = 0;
  for (const json of items) {
    if (parts.length > 0 && (size + json.length > MESSAGE_CHARACTERS || parts.length === ITEMS_PER_MESSAGE)) {
      yield `[${parts.join(',')}]`;
      parts = [];
      size = 0;
    }
    parts.push(json);
    size += json.length + 1;
  }
  if (parts.length > 0) yield `[${parts.join(',')}]`;
}

/** Resolves once JetStream has stored the message. */
export async function publishToStream(nats: BusConnection, subject: string, message: string): Promise<void> {
  nats.assertConnected();
  try {
    await nats.rejectOnDisconnect(nats.client.publish(subject, message));
  } catch (error) {
    // If the streams were wiped, the next attempt finds them again.
    nats.ensureStreams().catch(() => {});
    throw new Outage(`NATS did not store a message: ${errorMessage(error)}`, { cause: error });
  }
}

export type BusPublisher = (subject: string, items: unknown[]) => Promise<void>;

/**
 * Each message costs JetStream one sync to disk, about 2,600 a second. So whatever is published while a subject's
 * message is on its way waits, and shares the next one.
 */
export function createBusPublisher(nats: BusConnection): BusPublisher {
  const senders = new Map<string, (encoded: string[]) => Promise<void>>();
  return async (subject, items) => {
    const send =
      senders.get(subject) ??
      createBatcher(async (batches: string[][]) => {
        await Promise.all(
          [...packItemsIntoMessages(batches.flat())].map((message) => publishToStream(nats, subject, message)),
        );
      });
    senders.set(subject, send);
    await send(items.map((item) => encodeMessage(nats, item)));
  };
}
