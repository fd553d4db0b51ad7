import type { Question } from '@dod/events';
import { type Lifetime, messageOf, Outage, Refusal, type RefusalCode } from '@dod/runtime';
import type { Msg } from '@nats-io/transport-node';
import * as z from 'zod';
import type { Link } from './link.ts';
import { encode } from './publish.ts';

const ANSWER_TIMEOUT_MS = 15_000;

type Reply = { answer: unknown } | { error: RefusalCode | 'outage' | 'fault'; message: string };

/** Throws the owner's `Refusal`, or an `Outage` when the owner or something it needs is away. */
export async function ask<In, Out>(
  link: Link,
  question: Question<In, Out>,
  input: In,
  timeout = ANSWER_TIMEOUT_MS,
): Promise<Out> {
  link.assertUp();
  const message = await link.connection
    .request(question.subject, encode(link, input), { timeout })
    .catch((error: unknown) => {
      throw new Outage(`The ${question.owner} service did not answer. Is it running?`, { cause: error });
    });
  const reply = message.json<Reply>();
  if ('answer' in reply) return question.output.parse(reply.answer);
  if (reply.error === 'outage') throw new Outage(reply.message);
  if (reply.error === 'fault') throw new Error(`The ${question.owner} service failed: ${reply.message}`);
  throw new Refusal(reply.error, reply.message);
}

export function answer<In, Out>(
  link: Link,
  lifetime: Lifetime,
  question: Question<In, Out>,
  handler: (input: In) => Promise<Out>,
): void {
  function failure(error: unknown): Reply {
    if (error instanceof Refusal) return { error: error.code, message: error.message };
    if (error instanceof Outage) return { error: 'outage', message: error.message };
    link.log.error({ subject: question.subject, err: error }, 'failed to answer');
    return { error: 'fault', message: messageOf(error) };
  }

  async function replyTo(message: Msg): Promise<void> {
    try {
      const input = question.input.safeParse(message.json());
      if (!input.success) throw new Refusal('invalid', z.prettifyError(input.error));
      message.respond(encode(link, { answer: await handler(input.data) } satisfies Reply));
    } catch (error) {
      message.respond(JSON.stringify(failure(error)));
    }
  }

  const subscription = link.connection.subscribe(question.subject, {
    queue: question.owner,
    callback(error, message) {
      if (!error) lifetime.spawn(question.subject, () => replyTo(message));
    },
  });
  lifetime.signal.addEventListener('abort', () => subscription.unsubscribe());
}
