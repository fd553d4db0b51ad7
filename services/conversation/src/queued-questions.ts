// Open questions. They can take minutes, so they have a queue of their own, and no click or command waits behind one.

import { type answerChatQuestionTask, answerQuestionRequest, MAX_HISTORY_TURNS, redactQuestion } from '@dod/events';
import { Outage, Refusal, SECOND_MS, untranslatedText } from '@dod/runtime';
import { chatExchanges, queueChatReply } from '@dod/store';
import { and, desc, eq, isNotNull } from 'drizzle-orm';
import type * as z from 'zod';
import { getExchangeKey, getReplyAddress, getThreadKey, truncateForHistory } from './chat-exchange-store.ts';
import type { Dependencies } from './dependencies.ts';
import { messages } from './messages/replies.ts';

type QueuedQuestion = z.infer<typeof answerChatQuestionTask.schema>;

/** After this long, the person is told that an answer is coming. */
const WAIT_NOTICE_DELAY_MS = 5 * SECOND_MS;
/** SeaTalk takes 4000 bytes in a message, and a Chinese character is three. */
const MESSAGE_BYTES = 3600;
const MAX_MESSAGES = 3;

/** A long answer as a few messages. The last line is kept whatever is cut, since it holds any warning. */
function splitAnswer(text: string): string[] {
  const parts = [''];
  for (const piece of text.match(/[^\n]{1,800}\n?|\n/gu) ?? []) {
    if (Buffer.byteLength(parts.at(-1) + piece) > MESSAGE_BYTES) parts.push('');
    parts[parts.length - 1] += piece;
  }
  const kept = parts.length > MAX_MESSAGES ? [...parts.slice(0, MAX_MESSAGES - 1), `…\n${parts.at(-1)}`] : parts;
  return kept.map((message) => message.trimEnd());
}

export async function answerQueuedQuestion(
  dependencies: Dependencies,
  { callback, request }: QueuedQuestion,
): Promise<void> {
  const { bus, store, log, lifetime, redact, config } = dependencies;
  const language = request.language ?? config.language;
  const key = getExchangeKey(callback);
  const earlier = await store.query((db) =>
    db
      .select({ key: chatExchanges.key, turn: chatExchanges.turn })
      .from(chatExchanges)
      .where(and(eq(chatExchanges.place, getThreadKey(callback)), isNotNull(chatExchanges.turn)))
      .orderBy(desc(chatExchanges.startedAt))
      .limit(MAX_HISTORY_TURNS),
  );
  if (earlier.some((one) => one.key === key)) return;
  const asked = redactQuestion({ ...request, history: earlier.flatMap(({ turn }) => turn ?? []).reverse() }, redact);

  const waiting = { ...getReplyAddress(callback), key: `${key}:waiting`, text: messages.stillLooking[language] };
  const noticeTimer = setTimeout(
    () => lifetime.spawn('say that an answer is coming', () => store.transaction((tx) => queueChatReply(tx, waiting))),
    WAIT_NOTICE_DELAY_MS,
  );
  const { answer: text, subject } = await bus
    .askStreamed(answerQuestionRequest, { ...request, ...asked }, { signal: lifetime.signal, onEvent() {} })
    .catch((error: unknown) => {
      // At shutdown, the question is left for another replica.
      lifetime.signal.throwIfAborted();
      if (error instanceof Refusal) return { answer: messages.refused(error)[language], subject: request.subject };
      if (!(error instanceof Outage)) log.error({ err: error }, 'failed to answer a question in a chat');
      const why = error instanceof Outage ? untranslatedText(error.message) : messages.seeTheLog;
      return { answer: messages.unanswered(why)[language], subject: request.subject };
    })
    .finally(() => clearTimeout(noticeTimer));

  await store.transaction(async (tx) => {
    const turn = { question: asked.question, answer: truncateForHistory(text), subject };
    await tx.db
      .update(chatExchanges)
      .set({ turn, incidentId: subject?.place?.incidentId })
      .where(eq(chatExchanges.key, key));
    for (const [index, part] of splitAnswer(text).entries())
      await queueChatReply(tx, {
        ...getReplyAddress(callback),
        key: index === 0 ? key : `${key}:${index}`,
        text: part,
      });
  });
}
