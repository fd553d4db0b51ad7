// A request with many replies. The owner writes events to the asker's inbox, and then the answer. Meanwhile it asks
// that inbox each second whether anyone is still there, so each side learns when the other has gone.
import type { Streamed } from '@dod/events';
import { type Lifetime, Outage, SECOND } from '@dod/runtime';
import { createInbox, type Msg } from '@nats-io/transport-node';
import type { Link } from './link.ts';
import { encode } from './publish.ts';
import { answerIn, type Reply, replyTo, serve, silenceOf } from './questions.ts';

const PULSE_MS = SECOND;
const LONGEST_SILENCE_MS = 15 * SECOND;
const NO_RESPONDERS = 503;

export interface Stream<Event> {
  /** Aborts when the answer is no longer wanted. */
  signal: AbortSignal;
  onEvent(this: void, event: Event): void;
}

export async function askStreamed<In, Event, Out>(
  link: Link,
  question: Streamed<In, Event, Out>,
  input: In,
  { signal, onEvent }: Stream<Event>,
): Promise<Out> {
  link.assertUp();
  signal.throwIfAborted();
  const { connection } = link;
  const request = encode(link, input);
  const inbox = createInbox(link.inboxPrefix);
  const subscription = connection.subscribe(inbox);
  const leave = (): void => subscription.unsubscribe();
  const silence = setTimeout(leave, LONGEST_SILENCE_MS);
  signal.addEventListener('abort', leave);
  try {
    connection.publish(question.subject, request, { reply: inbox });
    for await (const message of subscription) {
      if (message.headers?.code === NO_RESPONDERS) break;
      silence.refresh();
      const isPulse = message.respond();
      if (isPulse) continue;
      const frame = message.json<Reply | { event: unknown }>();
      if (!('event' in frame)) return answerIn(question, frame);
      onEvent(question.event.parse(frame.event));
    }
    signal.throwIfAborted();
    throw silenceOf(question);
  } finally {
    clearTimeout(silence);
    signal.removeEventListener('abort', leave);
    leave();
  }
}

export function answerStreamed<In, Event, Out>(
  link: Link,
  lifetime: Lifetime,
  question: Streamed<In, Event, Out>,
  handler: (input: In, stream: Stream<Event>) => Promise<Out>,
): void {
  serve(link, lifetime, question, async (message: Msg) => {
    const work = new AbortController();
    const stop = (): void => work.abort(new Outage(`The ${question.owner} service stopped before it had answered.`));
    const pulse = setInterval(
      () => void link.connection.request(message.reply ?? '', '', { timeout: LONGEST_SILENCE_MS }).catch(stop),
      PULSE_MS,
    );
    lifetime.signal.addEventListener('abort', stop);
    const stream: Stream<Event> = {
      signal: work.signal,
      onEvent(event) {
        if (!work.signal.aborted) message.respond(encode(link, { event }));
      },
    };
    try {
      await replyTo(link, question, message, (input) =>
        handler(input, stream).catch((error: unknown) => {
          throw work.signal.aborted ? work.signal.reason : error;
        }),
      );
    } finally {
      clearInterval(pulse);
      lifetime.signal.removeEventListener('abort', stop);
      stop();
    }
  });
}
