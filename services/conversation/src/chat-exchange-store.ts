// Each message and click has a row, so that only one replica handles it and later messages have its context.
import type { ChatCallback } from '@dod/channels';
import { answerChatQuestionTask, runDraftSchema as draftShape, type RunDraft } from '@dod/events';
import { type ConversationSubject, type IncidentCommand, incidentCommandSchema, subjectSchema } from '@dod/questions';
import { DAY_MS, type Language, MINUTE_MS, Outage, SECOND_MS } from '@dod/runtime';
import { cards, chatExchanges, type Db, queueChatReply, runThreads, type SentCard } from '@dod/store';
import { and, desc, eq, gt, inArray, isNotNull, lt, ne, or } from 'drizzle-orm';
import type { ChatReply } from './chat-turn.ts';
import type { Dependencies } from './dependencies.ts';

/** An exchange that is still unanswered after this long was interrupted. */
const LEASE = 45 * SECOND_MS;
/** How long a person has to say which incident they meant. */
const CLARIFICATION_TTL = 5 * MINUTE_MS;
/** How long a person has to give the parameters that are missing. */
const DRAFT_TTL = 30 * MINUTE_MS;
/** The delay before a run's first progress update. Each later delay is twice the one before. */
export const FIRST_RUN_PROGRESS_DELAY_MS = 15 * SECOND_MS;
/** A SeaTalk thread takes replies for a week. */
const RETENTION = 8 * DAY_MS;

/** How long a person's own subject lasts. After that, a question is about the thread again. */
const SUBJECT_TTL = 30 * MINUTE_MS;
const REMEMBERED_CHARACTERS = 4000;

export const truncateForHistory = (answer: string): string => answer.slice(0, REMEMBERED_CHARACTERS).toWellFormed();

export const getExchangeKey = ({ channel, key }: ChatCallback): string => `${channel}:${key}`;

/** The thread that the answer goes in. Only a one-to-one chat has its answers outside threads. */
export function getReplyThreadId({ kind, threadId, isDirect, messageId }: ChatCallback): string {
  return threadId || (isDirect && kind === 'message' ? '' : messageId);
}

export const getThreadKey = (callback: ChatCallback): string =>
  [callback.channel, callback.chatId, getReplyThreadId(callback)].join(' ');

export function getReplyAddress(callback: ChatCallback): Omit<Parameters<typeof queueChatReply>[1], 'text'> {
  const { channel, isDirect, sender, chatId } = callback;
  const target = isDirect ? { user: sender.id } : { group: chatId };
  return { key: getExchangeKey(callback), channel, target, threadId: getReplyThreadId(callback) || null };
}

export async function claimChatExchange(
  { store, clock }: Dependencies,
  callback: ChatCallback,
): Promise<'new' | 'answered' | 'cut short'> {
  const key = getExchangeKey(callback);
  const now = clock();
  return store.query(async (db) => {
    const row = { key, place: getThreadKey(callback), sender: callback.sender.id, startedAt: now };
    if ((await db.insert(chatExchanges).values(row).onConflictDoNothing().returning()).length > 0) return 'new';
    const [earlier] = await db.select().from(chatExchanges).where(eq(chatExchanges.key, key));
    if (!earlier || earlier.isAnswered) return 'answered';
    if (now.getTime() - earlier.startedAt.getTime() > LEASE) return 'cut short';
    throw new Outage('Another delivery of the same chat event is still being answered.');
  });
}

export function finishChatExchange(
  { store }: Dependencies,
  callback: ChatCallback,
  { incidentId, awaiting, asked, request, draft, followedRun, ...answer }: ChatReply,
  language: Language,
): Promise<void> {
  const key = getExchangeKey(callback);
  const lines = answer.lines.map((line) => line[language]);
  return store.transaction(async (tx) => {
    await tx.db
      .update(chatExchanges)
      .set({
        isAnswered: true,
        incidentId,
        awaiting,
        draft,
        turn: asked && { ...asked, answer: truncateForHistory(lines.join('\n')) },
      })
      .where(eq(chatExchanges.key, key));
    if (request) tx.emit(answerChatQuestionTask, 'normal', { callback, request });
    else await queueChatReply(tx, { ...getReplyAddress(callback), text: lines.join('\n') });
    if (!followedRun) return;
    const { runId, channel, chatId, threadId } = runThreads;
    const followedRuns = { channel: callback.channel, chatId: callback.chatId, threadId: getReplyThreadId(callback) };
    const { isAsked, ...run } = followedRun;
    await tx.db
      .insert(runThreads)
      .values({
        ...run,
        ...followedRuns,
        target: getReplyAddress(callback).target,
        quietUntil: new Date(tx.now.getTime() + FIRST_RUN_PROGRESS_DELAY_MS),
      })
      .onConflictDoUpdate({
        target: [runId, channel, chatId, threadId],
        set: isAsked ? { toldUpTo: 0, asked: null } : { language: run.language },
      });
  });
}

/** The card that was clicked or quoted, or that the thread hangs from. */
export async function findReferencedCard(db: Db, callback: ChatCallback): Promise<SentCard | undefined> {
  const own = callback.kind === 'click' ? callback.messageId : callback.quotedId;
  const thread = callback.kind === 'click' ? [] : [callback.threadId].filter(Boolean);
  const isMeant = or(eq(cards.messageId, own), inArray(cards.threadId, thread));
  const [card] = await db
    .select()
    .from(cards)
    .where(and(eq(cards.channel, callback.channel), eq(cards.chatId, callback.chatId), isMeant))
    .orderBy(desc(eq(cards.messageId, own)))
    .limit(1);
  return card;
}

/** The incident that was last spoken of in this thread. */
export async function findLastIncidentId(db: Db, callback: ChatCallback): Promise<string | undefined> {
  if (callback.threadId === '') return undefined;
  const [last] = await db
    .select()
    .from(chatExchanges)
    .where(and(eq(chatExchanges.place, getThreadKey(callback)), isNotNull(chatExchanges.incidentId)))
    .orderBy(desc(chatExchanges.startedAt))
    .limit(1);
  return last?.incidentId ?? undefined;
}

/** What a quoted card is about, or else what the sender last spoke of here, or else what the thread is about. */
export async function findConversationSubject(
  db: Db,
  callback: ChatCallback,
  threadIncidentId: string | undefined,
): Promise<ConversationSubject> {
  const { place, sender, startedAt, turn, incidentId } = chatExchanges;
  const ofThread = { place: threadIncidentId ? { incidentId: threadIncidentId } : undefined };
  if (threadIncidentId && callback.kind === 'message' && callback.quotedId) return ofThread;
  const isOwn = and(eq(sender, callback.sender.id), gt(startedAt, new Date(callback.sentAt - SUBJECT_TTL)));
  const isShared = callback.threadId !== '' && !threadIncidentId;
  const [last] = await db
    .select({ turn, incidentId })
    .from(chatExchanges)
    .where(
      and(eq(place, getThreadKey(callback)), or(isNotNull(turn), isNotNull(incidentId)), isShared ? undefined : isOwn),
    )
    .orderBy(desc(startedAt))
    .limit(1);
  return (
    subjectSchema.safeParse(last?.turn?.subject).data ??
    (last?.incidentId ? { place: { incidentId: last.incidentId } } : ofThread)
  );
}

async function findPreviousExchange(
  db: Db,
  callback: ChatCallback,
  within: number,
): Promise<typeof chatExchanges.$inferSelect | undefined> {
  const [last] = await db
    .select()
    .from(chatExchanges)
    .where(
      and(
        eq(chatExchanges.place, getThreadKey(callback)),
        eq(chatExchanges.sender, callback.sender.id),
        ne(chatExchanges.key, getExchangeKey(callback)),
        gt(chatExchanges.startedAt, new Date(callback.sentAt - within)),
      ),
    )
    .orderBy(desc(chatExchanges.startedAt))
    .limit(1);
  return last;
}

/** The sender's previous message here, if it was a command that lacked only its incident. */
export async function findIncompleteCommand(db: Db, callback: ChatCallback): Promise<IncidentCommand | undefined> {
  return incidentCommandSchema.safeParse((await findPreviousExchange(db, callback, CLARIFICATION_TTL))?.awaiting).data;
}

export async function findOpenRunDraft(db: Db, callback: ChatCallback): Promise<RunDraft | undefined> {
  return draftShape.safeParse((await findPreviousExchange(db, callback, DRAFT_TTL))?.draft).data;
}

export async function deleteOldExchanges({ store, clock }: Dependencies): Promise<void> {
  await store.query((db) =>
    db.delete(chatExchanges).where(lt(chatExchanges.startedAt, new Date(clock().getTime() - RETENTION))),
  );
}
