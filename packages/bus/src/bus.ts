import { type Broadcast, LANES, type Lane, type Question, type Streamed, type Task } from '@dod/events';
import type { Lifetime } from '@dod/runtime';
import { type Logger, type Metrics, stamped, withSpan } from '@dod/telemetry';
import type { StreamInfo } from '@nats-io/jetstream';
import { consume, type Handling } from './consume.ts';
import { type DeadLetter, forgetDeadLetters, listDeadLetters, replayDeadLetter } from './dead-letters.ts';
import { openLink } from './link.ts';
import { createPublisher, encode, pack } from './publish.ts';
import { answer, ask } from './questions.ts';
import { answerStreamed, askStreamed, type Stream } from './streaming.ts';

export interface Bus {
  /** Resolves once the items are stored, and throws an `Outage` if they may not be. A handler uses `tx.emit` instead. */
  publish<T>(task: Pick<Task<T>, 'subject'> & Partial<Task<T>>, lane: Lane, items: T[]): Promise<void>;
  /** Delivery is at least once. An `Outage` is waited out; after any other error, the item becomes a dead letter. */
  subscribe<T>(lifetime: Lifetime, task: Task<T>, handling: Handling<T>): void;

  announce<T>(news: Broadcast<T>, items: T[]): void;
  listen<T>(lifetime: Lifetime, news: Broadcast<T>, listener: (items: T[]) => void): void;

  /** Throws the owner's `Refusal`, or an `Outage` when no answer comes. */
  ask<In, Out>(question: Question<In, Out>, input: In, timeoutMs?: number): Promise<Out>;
  answer<In, Out>(lifetime: Lifetime, question: Question<In, Out>, handler: (input: In) => Promise<Out>): void;
  /** As `ask`, for as long as the owner is at work. Aborting the signal stops that work. */
  askStreamed<In, Event, Out>(question: Streamed<In, Event, Out>, input: In, stream: Stream<Event>): Promise<Out>;
  answerStreamed<In, Event, Out>(
    lifetime: Lifetime,
    question: Streamed<In, Event, Out>,
    handler: (input: In, stream: Stream<Event>) => Promise<Out>,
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
  const link = await openLink(url, log, metrics);
  const { connection } = link;
  const publish = createPublisher(link);

  return {
    publish({ subject, schema }, lane, items) {
      // The outbox, which has no schema, relays items that were stamped when they were emitted.
      if (!schema) return publish(`${subject}.${lane}`, items);
      return withSpan(`publish ${subject}`, {}, () => publish(`${subject}.${lane}`, items.map(stamped)));
    },
    subscribe(lifetime, task, handling) {
      for (const lane of LANES) consume(link, lifetime, task, lane, handling);
    },
    announce(news, items) {
      if (connection.isClosed()) return;
      for (const message of pack(items.map((item) => encode(link, item)))) connection.publish(news.subject, message);
    },
    listen(lifetime, news, listener) {
      const subscription = connection.subscribe(news.subject, {
        callback(error, message) {
          if (!error) lifetime.spawn(news.subject, async () => listener(news.schema.array().parse(message.json())));
        },
      });
      lifetime.signal.addEventListener('abort', () => subscription.unsubscribe());
    },
    ask: (question, input, timeoutMs) => ask(link, question, input, timeoutMs),
    answer: (lifetime, question, handler) => answer(link, lifetime, question, handler),
    askStreamed: (question, input, stream) => askStreamed(link, question, input, stream),
    answerStreamed: (lifetime, question, handler) => answerStreamed(link, lifetime, question, handler),
    deadLetters: (limit, after) => listDeadLetters(link, limit, after),
    replay: (id) => replayDeadLetter(link, id),
    forgetDeadLetters: (before) => forgetDeadLetters(link, before),
    async backlog() {
      const infoOf = (name: string): Promise<StreamInfo> => link.inspect((streams) => streams.info(name));
      const queues = await Promise.all(['DOD_ALERTS', 'DOD_WORK'].map(infoOf));
      return queues.reduce((sum, { state }) => sum + state.messages, 0);
    },
    async ping() {
      await link.inspect(() => link.ensureStreams());
      return connection.info?.version ?? '';
    },
    async close() {
      // Acknowledgements that are still buffered go out first, unless the server is away.
      await Promise.race([connection.flush(), new Promise((resolve) => setTimeout(resolve, 1000).unref())]).catch(
        () => {},
      );
      await connection.close();
    },
  };
}
