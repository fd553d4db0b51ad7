import { setTimeout as sleep } from 'node:timers/promises';
import type { BusTask, TaskPriority } from '@dod/events';
import { errorMessage, type Lifetime } from '@dod/runtime';
import { AckPolicy, type JsMsg } from '@nats-io/jetstream';
import { nanos } from '@nats-io/transport-node';
import pLimit from 'p-limit';
import * as z from 'zod';
import { type BusConnection, getStreamName } from './connection.ts';
import { saveDeadLetter } from './dead-letters.ts';
import { handleOrDeadLetter, retryDuringOutage } from './retry.ts';
import { hasSkippedMessages } from './skipped-messages.ts';
import { keepTraceParent, traceMessageHandler } from './trace-propagation.ts';

/** A replica that dies or freezes loses its messages to another after this long. */
const ACK_WAIT_MS = 10_000;
const PREFETCHED_MESSAGES = 32;
/** A consumer stops reading while it holds this many bytes, however few items that is. */
const MAX_HELD_BYTES = 16 * 2 ** 20;

/** A batch has a fixed cost, so normal-priority batches start some milliseconds apart, and further apart in a storm. */
const spacingAfter = (priority: TaskPriority, items: number): number =>
  priority === 'critical' ? 0 : Math.min(60 + items, 200);

/** Handles either whole batches, one at a time, or single items, several at once. The limits apply to each priority. */
export type TaskHandler<T> =
  { batch: (items: T[]) => Promise<void>; size: number } | { each: (item: T) => Promise<void>; concurrency: number };

interface Intake<T> {
  /** Resolves when the items have been handled or set aside. */
  take(items: T[]): Promise<void>;
  /** How many items to hold before reading on. */
  capacity: number;
}

type Run<T> = (items: T[], handler: (items: T[]) => Promise<void>) => Promise<void>;

/** Whatever arrives while a batch is being handled becomes the next batch. */
function batchIntake<T>(
  run: Run<T>,
  handler: (items: T[]) => Promise<void>,
  size: number,
  priority: TaskPriority,
): Intake<T> {
  let nextStart = -Infinity;
  let latest: Promise<void> = Promise.resolve();
  let forming: T[] | undefined;
  return {
    capacity: 2 * size,
    take(items) {
      if (!forming || forming.length + items.length > size) {
        const batch: T[] = [];
        forming = batch;
        latest = latest.then(async () => {
          const wait = nextStart - performance.now();
          const hasRoom = forming === batch && batch.length < size / 2;
          await (wait > 0 && hasRoom ? sleep(wait) : new Promise(setImmediate));
          nextStart = performance.now() + spacingAfter(priority, batch.length);
          if (forming === batch) forming = undefined;
          await run(batch, handler);
        });
      }
      forming.push(...items);
      return latest;
    },
  };
}

function eachIntake<T>(run: Run<T>, handler: (item: T) => Promise<void>, concurrency: number): Intake<T> {
  const limit = pLimit(concurrency);
  return {
    capacity: concurrency,
    async take(items) {
      const results = await Promise.allSettled(items.map((item) => limit(() => run([item], () => handler(item)))));
      for (const result of results) if (result.status === 'rejected') throw result.reason;
    },
  };
}

/** Splits a message into the items that fit the task's schema, and those that do not. */
function unpack<T>(task: BusTask<T>, message: JsMsg): { items: T[]; unreadable: [item: unknown, error: unknown][] } {
  const items: T[] = [];
  const unreadable: [unknown, unknown][] = [];
  try {
    for (const item of message.json<unknown[]>()) {
      const parsed = task.schema.safeParse(item);
      keepTraceParent(item, parsed.data);
      if (parsed.success) items.push(parsed.data);
      else unreadable.push([item, new Error(z.prettifyError(parsed.error))]);
    }
  } catch (error) {
    unreadable.push([message.string().slice(0, 100_000), error]);
  }
  return { items, unreadable };
}

/** Reads one priority of a task through a durable pull consumer, which every replica of the service shares. */
export function startTaskConsumer<T>(
  nats: BusConnection,
  lifetime: Lifetime,
  task: BusTask<T>,
  priority: TaskPriority,
  handling: TaskHandler<T>,
): void {
  const { signal } = lifetime;
  const subject = `${task.subject}.${priority}`;
  const stream = getStreamName(subject);
  const durable = subject.replaceAll('.', '_');
  const run: Run<T> = (items, handler) =>
    handleOrDeadLetter(nats, subject, signal, items, (some) =>
      traceMessageHandler(task.subject, some, () => handler(some)),
    );
  const intake =
    'batch' in handling
      ? batchIntake(run, handling.batch, handling.size, priority)
      : eachIntake(run, handling.each, handling.concurrency);

  const held = new Set<JsMsg>();
  let heldItems = 0;
  let heldBytes = 0;
  let onRelease = (): void => {};

  async function settle(message: JsMsg): Promise<void> {
    const { items, unreadable } = unpack(task, message);
    held.add(message);
    heldItems += items.length;
    heldBytes += message.data.length;
    try {
      if (items.length > 0) await intake.take(items);
      for (const [item, error] of unreadable)
        await retryDuringOutage(nats, subject, signal, () => saveDeadLetter(nats, subject, item, error));
      message.ack();
    } catch {
      message.nak();
    } finally {
      held.delete(message);
      heldItems -= items.length;
      heldBytes -= message.data.length;
      onRelease();
    }
  }

  async function read(): Promise<void> {
    nats.assertConnected();
    await nats.ensureStreams();
    await nats.manager.consumers.add(stream, {
      durable_name: durable,
      filter_subject: subject,
      ack_policy: AckPolicy.Explicit,
      ack_wait: nanos(ACK_WAIT_MS),
      max_ack_pending: 20_000,
    });
    const consumer = await nats.client.consumers.get(stream, durable);
    const messages = await consumer.consume({
      max_messages: PREFETCHED_MESSAGES,
      expires: 5000,
      idle_heartbeat: 1000,
      abort_on_missing_resource: true,
    });
    const stop = (): void => void messages.close();
    signal.addEventListener('abort', stop);
    if (signal.aborted) stop();
    try {
      for await (const message of messages) {
        // Only the subject shows that the sender was permitted: a consumer's filter and its inbox are open to others.
        if (message.subject !== subject) continue;
        lifetime.spawn(subject, () => settle(message));
        while (heldItems >= intake.capacity || heldBytes >= MAX_HELD_BYTES)
          await new Promise<void>((resolve) => (onRelease = resolve));
      }
    } finally {
      signal.removeEventListener('abort', stop);
    }
  }

  lifetime.every(subject, 500, () =>
    read().catch((error: unknown) =>
      nats.log.debug({ subject, reason: errorMessage(error) }, 'lost a consumer; attaching again'),
    ),
  );
  // Recreating a consumer redelivers the messages being handled, so the skip must be seen twice first.
  let sightings = 0;
  lifetime.every(`${subject} skips`, ACK_WAIT_MS / 2, async () => {
    sightings = (await hasSkippedMessages(nats, stream, durable, subject).catch(() => false)) ? sightings + 1 : 0;
    if (sightings < 2) return;
    sightings = 0;
    nats.log.warn({ subject }, 'NATS skipped messages; making their consumer again');
    await nats.manager.consumers.delete(stream, durable);
  });
  lifetime.every(`${subject} keep-alive`, ACK_WAIT_MS / 3, async () => {
    for (const message of held) message.working();
  });
}
