// A request with many replies. The owner writes events to the asker's inbox, and then the answer. Meanwhile it asks
// that inbox each second whether anyone is still there, so each side learns when the other has gone.
import type { StreamingRequest } from '@dod/events';
import { type Lifetime, Outage, SECOND_MS } from '@dod/runtime';
import { createInbox, type Msg } from '@nats-io/transport-node';
import type { BusConnection } from './connection.ts';
import { encodeMessage } from './publish.ts';
import {
  type BusReply,
  createNoReplyOutage,
  handleRequestAndReply,
  subscribeToRequests,
  unwrapReply,
} from './request-reply.ts';

const HEARTBEAT_MS = SECOND_MS;
const LONGEST_SILENCE_MS = 15 * SECOND_MS;
const NO_RESPONDERS = 503;

export interface ProgressStream<Event> {
  /** Aborts when the answer is no longer wanted. */
  signal: AbortSignal;
  onEvent(this: void, event: Event): void;
}

export async function sendStreamingRequest<In, Event, Out>(
  nats: BusConnection,
  definition: StreamingRequest<In, Event, Out>,
  input: In,
  { signal, onEvent }: ProgressStream<Event>,
): Promise<Out> {
  nats.assertConnected();
  signal.throwIfAborted();
  const { connection } = nats;
  const request = encodeMessage(nats, input);
  const inbox = createInbox(nats.inboxPrefix);
  const subscription = connection.subscribe(inbox);
  const leave = (): void => subscription.unsubscribe();
  const silence = setTimeout(leave, LONGEST_SILENCE_MS);
  signal.addEventListener('abort', leave);
  try {
    connection.publish(definition.subject, request, { reply: inbox });
    for await (const message of subscription) {
      if (message.headers?.code === NO_RESPONDERS) break;
      silence.refresh();
      const isPulse = message.respond();
      if (isPulse) continue;
      const frame = message.json<BusReply | { event: unknown }>();
      if (!('event' in frame)) return unwrapReply(definition, frame);
      onEvent(definition.event.parse(frame.event));
    }
    signal.throwIfAborted();
    throw createNoReplyOutage(definition);
  } finally {
    clearTimeout(silence);
    signal.removeEventListener('abort', leave);
    leave();
  }
}

export function serveStreamingRequests<In, Event, Out>(
  nats: BusConnection,
  lifetime: Lifetime,
  definition: StreamingRequest<In, Event, Out>,
  handler: (input: In, stream: ProgressStream<Event>) => Promise<Out>,
): void {
  subscribeToRequests(nats, lifetime, definition, async (message: Msg) => {
    const work = new AbortController();
    const stop = (): void => work.abort(new Outage(`The ${definition.owner} service stopped before it had answered.`));
    const pulse = setInterval(
      () => void nats.connection.request(message.reply ?? '', '', { timeout: LONGEST_SILENCE_MS }).catch(stop),
      HEARTBEAT_MS,
    );
    lifetime.signal.addEventListener('abort', stop);
    const stream: ProgressStream<Event> = {
      signal: work.signal,
      onEvent(event) {
        if (!work.signal.aborted) message.respond(encodeMessage(nats, { event }));
      },
    };
    try {
      await handleRequestAndReply(nats, definition, message, (input) =>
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
