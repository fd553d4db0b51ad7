import type { Question } from '@dod/events';
import { type Lifetime, messageOf, Outage, Refusal, type RefusalCode, text, verbatim } from '@dod/runtime';
import { stamped } from '@dod/telemetry';
import type { Msg } from '@nats-io/transport-node';
import * as z from 'zod';
import type { Link } from './link.ts';
import { encode } from './publish.ts';
import { keepCause, traceHandling } from './traces.ts';

const ANSWER_TIMEOUT_MS = 15_000;

export type Reply =
  { answer: unknown } | { error: RefusalCode | 'outage' | 'fault'; message: string; messageZh?: string };

export const silenceOf = ({ owner }: { owner: string }, cause?: unknown): Outage =>
  new Outage(`The ${owner} service did not answer. Is it running?`, { cause });

export function answerIn<In, Out>(question: Question<In, Out>, reply: Reply): Out {
  if ('answer' in reply) return question.output.parse(reply.answer);
  if (reply.error === 'outage') throw new Outage(reply.message);
  if (reply.error === 'fault') throw new Error(`The ${question.owner} service failed: ${reply.message}`);
  throw new Refusal(reply.error, text(reply.message, reply.messageZh ?? reply.message));
}

/** Throws the owner's `Refusal`, or an `Outage` when the owner or something it needs is away. */
export async function ask<In, Out>(
  link: Link,
  question: Question<In, Out>,
  input: In,
  timeout = ANSWER_TIMEOUT_MS,
): Promise<Out> {
  link.assertUp();
  const message = await link
    .whileUp(link.connection.request(question.subject, encode(link, stamped(input)), { timeout }))
    .catch((error: unknown) => {
      throw silenceOf(question, error);
    });
  return answerIn(question, message.json<Reply>());
}

export async function replyTo<In, Out>(
  link: Link,
  question: Question<In, Out>,
  message: Msg,
  handler: (input: In) => Promise<Out>,
): Promise<void> {
  function failure(error: unknown): Reply {
    if (error instanceof Refusal) return { error: error.code, message: error.message, messageZh: error.text['zh-CN'] };
    if (error instanceof Outage) return { error: 'outage', message: error.message };
    link.log.error({ subject: question.subject, err: error }, 'failed to answer');
    return { error: 'fault', message: messageOf(error) };
  }

  try {
    const sent = message.json();
    const input = question.input.safeParse(sent);
    if (!input.success) throw new Refusal('invalid', verbatim(z.prettifyError(input.error)));
    keepCause(sent, input.data);
    const answer = await traceHandling(question.subject, [input.data], () => handler(input.data));
    message.respond(encode(link, { answer } satisfies Reply));
  } catch (error) {
    message.respond(JSON.stringify(failure(error)));
  }
}

/** Each request goes to one copy of the owner. */
export function serve(
  link: Link,
  lifetime: Lifetime,
  { subject, owner }: { subject: string; owner: string },
  handle: (message: Msg) => Promise<void>,
): void {
  const subscription = link.connection.subscribe(subject, {
    queue: owner,
    callback(error, message) {
      // JetStream delivers to any subject that it is given, whatever the permissions, but under the stored subject.
      if (!error && message.subject === subject) lifetime.spawn(subject, () => handle(message));
    },
  });
  lifetime.signal.addEventListener('abort', () => subscription.unsubscribe());
}

export function answer<In, Out>(
  link: Link,
  lifetime: Lifetime,
  question: Question<In, Out>,
  handler: (input: In) => Promise<Out>,
): void {
  serve(link, lifetime, question, (message) => replyTo(link, question, message, handler));
}
