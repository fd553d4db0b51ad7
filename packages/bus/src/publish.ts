import { messageOf, Outage } from '@dod/runtime';
import type { Link } from './link.ts';

/** Characters of JSON in one message. At three bytes each it stays under NATS's default limit of 1 MiB. */
const MESSAGE_CHARACTERS = 300_000;
const ITEMS_PER_MESSAGE = 1000;

/** A message is a JSON array of items. */
export function* pack(items: unknown[]): Generator<string> {
  let parts: string[] = [];
  let size = 0;
  for (const item of items) {
    const json = JSON.stringify(item);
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
export async function store(link: Link, subject: string, message: string): Promise<void> {
  link.assertUp();
  try {
    await link.client.publish(subject, message);
  } catch (error) {
    // If the streams were wiped, the next attempt finds them again.
    link.ensureStreams().catch(() => {});
    throw new Outage(`NATS did not store a message: ${messageOf(error)}`, { cause: error });
  }
}

export type Publish = (subject: string, items: unknown[]) => Promise<void>;

/**
 * Each message costs JetStream one sync to disk, about 2,600 a second. So whatever is published while a subject's
 * message is on its way waits, and shares the next one.
 */
export function createPublisher(link: Link): Publish {
  const latest = new Map<string, Promise<void>>();
  const boarding = new Map<string, { batches: unknown[][]; stored: Promise<void> }>();

  async function send(subject: string, batches: unknown[][], previous: Promise<void> | undefined): Promise<void> {
    await previous?.catch(() => {});
    // One turn of the event loop lets the requests that are already waiting in their sockets board too.
    await new Promise(setImmediate);
    boarding.delete(subject);
    await Promise.all([...pack(batches.flat())].map((message) => store(link, subject, message)));
  }

  return (subject, items) => {
    let next = boarding.get(subject);
    if (!next) {
      const batches: unknown[][] = [];
      next = { batches, stored: send(subject, batches, latest.get(subject)) };
      boarding.set(subject, next);
      latest.set(subject, next.stored);
    }
    next.batches.push(items);
    return next.stored;
  };
}
