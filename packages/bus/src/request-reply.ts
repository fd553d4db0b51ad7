import type { BusRequest } from '@dod/events';
import { errorMessage, type Lifetime, Outage, Refusal, type RefusalCode, text, untranslatedText } from '@dod/runtime';
import { attachTraceContext } from '@dod/telemetry';
import type { Msg } from '@nats-io/transport-node';
import * as z from 'zod';
import type { BusConnection } from './connection.ts';
import { encodeMessage } from './publish.ts';
import { keepTraceParent, traceMessageHandler } from './trace-propagation.ts';

const ANSWER_TIMEOUT_MS = 15_000;

export type BusReply =
  { answer: unknown } | { error: RefusalCode | 'outage' | 'fault'; message: string; messageZh?: string };

export const createNoReplyOutage = ({ owner }: { owner: string }, cause?: unknown): Outage =>
  new Outage(`The ${owner} service did not answer. Is it running?`, { cause });

export function unwrapReply<In, Out>(definition: BusRequest<In, Out>, reply: BusReply): Out {
  if ('answer' in reply) return definition.output.parse(reply.answer);
  if (reply.error === 'outage') throw new Outage(reply.message);
  if (reply.error === 'fault') throw new Error(`The ${definition.owner} service failed: ${reply.message}`);
  throw new Refusal(reply.error, text(reply.message, reply.messageZh ?? reply.message));
}

/** Throws the owner's `Refusal`, or an `Outage` when the owner or something it needs is unavailable. */
export async function sendBusRequest<In, Out>(
  nats: BusConnection,
  definition: BusRequest<In, Out>,
  input: In,
  timeout = ANSWER_TIMEOUT_MS,
): Promise<Out> {
  nats.assertConnected();
  const message = await nats
    .rejectOnDisconnect(
      nats.connection.request(definition.subject, encodeMessage(nats, attachTraceContext(input)), { timeout }),
    )
    .catch((error: unknown) => {
      throw createNoReplyOutage(definition, error);
    });
  return unwrapReply(definition, message.json<BusReply>());
}

export async function handleRequestAndReply<In, Out>(
  nats: BusConnection,
  definition: BusRequest<In, Out>,
  message: Msg,
  handler: (input: In) => Promise<Out>,
): Promise<void> {
  function failure(error: unknown): BusReply {
    if (error instanceof Refusal) return { error: error.code, message: error.message, messageZh: error.text['zh-CN'] };
    if (error instanceof Outage) return { error: 'outage', message: error.message };
    nats.log.error({ subject: definition.subject, err: error }, 'failed to answer');
    return { error: 'fault', message: errorMessage(error) };
  }

  try {
    const sent = message.json();
    const input = definition.input.safeParse(sent);
    if (!input.success) throw new Refusal('invalid', untranslatedText(z.prettifyError(input.error)));
    keepTraceParent(sent, input.data);
    const answer = await traceMessageHandler(definition.subject, [input.data], () => handler(input.data));
    message.respond(encodeMessage(nats, { answer } satisfies BusReply));
  } catch (error) {
    message.respond(JSON.stringify(failure(error)));
  }
}

/** Each request goes to one replica of the owner. */
export function subscribeToRequests(
  nats: BusConnection,
  lifetime: Lifetime,
  { subject, owner }: { subject: string; owner: string },
  handle: (message: Msg) => Promise<void>,
): void {
  const subscription = nats.connection.subscribe(subject, {
    queue: owner,
    callback(error, message) {
      // JetStream delivers to any subject that it is given, whatever the permissions, but under the stored subject.
      if (!error && message.subject === subject) lifetime.spawn(subject, () => handle(message));
    },
  });
  lifetime.signal.addEventListener('abort', () => subscription.unsubscribe());
}

export function serveBusRequests<In, Out>(
  nats: BusConnection,
  lifetime: Lifetime,
  definition: BusRequest<In, Out>,
  handler: (input: In) => Promise<Out>,
): void {
  subscribeToRequests(nats, lifetime, definition, (message) =>
    handleRequestAndReply(nats, definition, message, handler),
  );
}
