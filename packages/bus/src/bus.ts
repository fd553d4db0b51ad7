import {
  type BusBroadcast,
  type BusRequest,
  type BusTask,
  type StreamingRequest,
  TASK_PRIORITIES,
  type TaskPriority,
} from '@dod/events';
import type { Lifetime } from '@dod/runtime';
import { attachTraceContext, type Logger, type Metrics, withSpan } from '@dod/telemetry';
import type { StreamInfo } from '@nats-io/jetstream';
import { openBusConnection } from './connection.ts';
import { type DeadLetter, listDeadLetters, purgeDeadLetters, replayDeadLetter } from './dead-letters.ts';
import { createBusPublisher, encodeMessage, packItemsIntoMessages } from './publish.ts';
import { sendBusRequest, serveBusRequests } from './request-reply.ts';
import { type ProgressStream, sendStreamingRequest, serveStreamingRequests } from './streaming-requests.ts';
import { startTaskConsumer, type TaskHandler } from './task-consumer.ts';

export interface Bus {
  /** Resolves once the items are stored, and throws an `Outage` if they may not be. A handler uses `tx.emit` instead. */
  publish<T>(
    task: Pick<BusTask<T>, 'subject'> & Partial<BusTask<T>>,
    priority: TaskPriority,
    items: T[],
  ): Promise<void>;
  /** Delivery is at least once. An `Outage` is waited out; after any other error, the item becomes a dead letter. */
  subscribe<T>(lifetime: Lifetime, task: BusTask<T>, handling: TaskHandler<T>): void;

  announce<T>(broadcast: BusBroadcast<T>, items: T[]): void;
  listen<T>(lifetime: Lifetime, broadcast: BusBroadcast<T>, listener: (items: T[]) => void): void;

  /** Throws the owner's `Refusal`, or an `Outage` when no answer comes. */
  ask<In, Out>(definition: BusRequest<In, Out>, input: In, timeoutMs?: number): Promise<Out>;
  answer<In, Out>(lifetime: Lifetime, definition: BusRequest<In, Out>, handler: (input: In) => Promise<Out>): void;
  /** Like `ask`, with progress events and no time limit. Aborting the signal stops the owner's work. */
  askStreamed<In, Event, Out>(
    definition: StreamingRequest<In, Event, Out>,
    input: In,
    stream: ProgressStream<Event>,
  ): Promise<Out>;
  answerStreamed<In, Event, Out>(
    lifetime: Lifetime,
    definition: StreamingRequest<In, Event, Out>,
    handler: (input: In, stream: ProgressStream<Event>) => Promise<Out>,
  ): void;

  deadLetters(limit: number, after?: number): Promise<{ items: DeadLetter[]; total: number }>;
  replay(deadLetterId: number): Promise<void>;
  /** Returns whether there may be more. */
  forgetDeadLetters(before: Date): Promise<boolean>;
  /** Messages that are waiting or being handled, over all tasks. */
  backlog(): Promise<number>;
  /** The server's version, once it is seen to hold every stream. */
  ping(): Promise<string>;
  close(): Promise<void>;
}

export async function connectBus({ url, log, metrics }: { url: string; log: Logger; metrics: Metrics }): Promise<Bus> {
  const nats = await openBusConnection(url, log, metrics);
  const { connection } = nats;
  const publish = createBusPublisher(nats);

  return {
    publish({ subject, schema }, priority, items) {
      // The outbox, which has no schema, relays items that were stamped when they were emitted.
      if (!schema) return publish(`${subject}.${priority}`, items);
      return withSpan(`publish ${subject}`, {}, () => publish(`${subject}.${priority}`, items.map(attachTraceContext)));
    },
    subscribe(lifetime, task, handling) {
      for (const priority of TASK_PRIORITIES) startTaskConsumer(nats, lifetime, task, priority, handling);
    },
    announce(broadcast, items) {
      if (connection.isClosed()) return;
      for (const message of packItemsIntoMessages(items.map((item) => encodeMessage(nats, item))))
        connection.publish(broadcast.subject, message);
    },
    listen(lifetime, broadcast, listener) {
      const subscription = connection.subscribe(broadcast.subject, {
        callback(error, message) {
          if (!error)
            lifetime.spawn(broadcast.subject, async () => listener(broadcast.schema.array().parse(message.json())));
        },
      });
      lifetime.signal.addEventListener('abort', () => subscription.unsubscribe());
    },
    ask: (definition, input, timeoutMs) => sendBusRequest(nats, definition, input, timeoutMs),
    answer: (lifetime, definition, handler) => serveBusRequests(nats, lifetime, definition, handler),
    askStreamed: (definition, input, stream) => sendStreamingRequest(nats, definition, input, stream),
    answerStreamed: (lifetime, definition, handler) => serveStreamingRequests(nats, lifetime, definition, handler),
    deadLetters: (limit, after) => listDeadLetters(nats, limit, after),
    replay: (id) => replayDeadLetter(nats, id),
    forgetDeadLetters: (before) => purgeDeadLetters(nats, before),
    async backlog() {
      const infoOf = (name: string): Promise<StreamInfo> => nats.callStreamApi((streams) => streams.info(name));
      const queues = await Promise.all(['DOD_ALERTS', 'DOD_WORK'].map(infoOf));
      return queues.reduce((sum, { state }) => sum + state.messages, 0);
    },
    async ping() {
      await nats.callStreamApi(() => nats.ensureStreams());
      return connection.info?.version ?? '';
    },
    async close() {
      // Acknowledgements that are still buffered go out first, unless the server is unavailable.
      await Promise.race([connection.flush(), new Promise((resolve) => setTimeout(resolve, 1000).unref())]).catch(
        () => {},
      );
      await connection.close();
    },
  };
}
