// The dialogue in SeaTalk and Slack: which run a message means, and whether it answers a question that was really seen.

import { type ChatCallback, type ConfirmationButton, decodeConfirmationButton } from '@dod/channels';
import { answerRunConfirmationRequest, decideNodeCommandRequest, NODE_COMMAND_TIMEOUT_MS } from '@dod/events';
import {
  type ConfirmationAnswer,
  confirmationChoiceSchema,
  isConfirmationAnswer,
  parseConfirmationAnswer,
} from '@dod/procedures';
import { isIncidentCommand, parseMessage } from '@dod/questions';
import type { Language } from '@dod/runtime';
import { Refusal, SECOND_MS } from '@dod/runtime';
import { cards, type Db, type Run, type RunThread, replies, runs, runThreads } from '@dod/store';
import { and, desc, eq, gt } from 'drizzle-orm';
import { answerChatQuestion } from '../answer-question.ts';
import { mayBeForAnotherBot } from '../bot-mentions.ts';
import { findOpenRunDraft, findReferencedCard, getReplyThreadId } from '../chat-exchange-store.ts';
import type { ChatContext, ChatReply, ChatTurn } from '../chat-turn.ts';
import { refuseStaleChatCallback } from '../execute-incident-command.ts';
import { messages } from '../messages/replies.ts';
import { runMessages } from '../messages/runs.ts';
import { resolvePrincipal } from '../user-identity.ts';
import { controlRun, type ParsedRunControlCommand, parseRunControl } from './control.ts';
import type { LocalizedRunReply, RunDialogueContext } from './dialogue-context.ts';
import type { ProcedureIntent } from './parse-procedure-intent.ts';
import { handleProcedureIntent } from './request-run.ts';
import { detectProcedureIntent, findLatestRunId } from './terminal-dialogue.ts';

type RunTurn = ChatTurn & RunDialogueContext;

interface FollowedRun {
  thread: RunThread;
  run: Run;
}

export type RunInteraction = { kind: 'run'; language?: Language } & (
  | { ruling: ConfirmationButton }
  | { procedureIntent: ProcedureIntent }
  | { steering: ParsedRunControlCommand; here: FollowedRun[] }
);

/** SeaTalk gives a message's time in whole seconds. */
const ROUNDING = SECOND_MS;

/** Lists the runs that this thread follows, newest first. A direct chat is one thread; an id matches in any thread. */
function listFollowedRuns(db: Db, callback: ChatCallback, runId: string | undefined): Promise<FollowedRun[]> {
  const inThread = callback.isDirect ? undefined : eq(runThreads.threadId, getReplyThreadId(callback));
  const narrower = runId ? eq(runs.id, runId) : inThread;
  return db
    .select({ thread: runThreads, run: runs })
    .from(runThreads)
    .innerJoin(runs, eq(runs.id, runThreads.runId))
    .where(and(eq(runThreads.channel, callback.channel), eq(runThreads.chatId, callback.chatId), narrower))
    .orderBy(desc(runThreads.id))
    .limit(50);
}

/** In a one-to-one chat, a word such as "approve" is about whichever came last: an incident's card, or news of the run. */
async function hasNewerIncidentCard(
  db: Db,
  { channel, chatId }: ChatCallback,
  [latest]: FollowedRun[],
): Promise<boolean> {
  const [asked] = await db
    .select()
    .from(replies)
    .where(eq(replies.key, latest?.thread.asked?.reply ?? ''));
  const since = asked?.createdAt ?? latest?.run.startedAt;
  const newer = since && and(eq(cards.channel, channel), eq(cards.chatId, chatId), gt(cards.createdAt, since));
  return newer !== undefined && (await db.$count(cards, newer)) > 0;
}

export async function detectRunIntent(
  context: ChatContext,
  callback: ChatCallback,
): Promise<RunInteraction | undefined> {
  const { store } = context;
  if (callback.kind === 'click') {
    const ruling = decodeConfirmationButton(callback.value);
    return ruling && { kind: 'run', ruling };
  }
  if (mayBeForAnotherBot(callback)) return undefined;
  const { text, isAddressed, isDirect } = callback;
  const control = parseRunControl(text);
  const { runId, action, mentionsRun, words } = control;
  const draft = await store.query((db) => findOpenRunDraft(db, callback));
  // Under an incident's card, "why" and "approve" are about the incident, and a "yes" may be to anything.
  const isBare = !runId && !mentionsRun;
  if (
    (action || isConfirmationAnswer(words)) &&
    (runId || !draft) &&
    !(isBare && (await store.query((db) => findReferencedCard(db, callback))))
  ) {
    const followedRuns = await store.query((db) => listFollowedRuns(db, callback, runId));
    const changes = action === 'resume' || action === 'cancel';
    const isLive = followedRuns.some(({ run }) => (action ? !run.endedAt : run.question));
    const isMeant = isLive || (action && followedRuns.length > 0 && (changes || !isDirect));
    const isAmbiguous = isBare && isDirect && parseMessage(text, true).kind !== 'unknown';
    if (isAmbiguous && (await store.query((db) => hasNewerIncidentCard(db, callback, followedRuns)))) return undefined;
    if (isMeant || (isAddressed && !isBare))
      return { kind: 'run', steering: control, here: followedRuns, language: followedRuns[0]?.thread.language };
  }
  if (!draft && (!isAddressed || isIncidentCommand(parseMessage(text, true)))) return undefined;
  const parsed = await detectProcedureIntent(context, text, draft);
  return parsed && { kind: 'run', procedureIntent: parsed, language: draft?.language };
}

async function submitAnswer(turn: RunDialogueContext, runId: string, answer: ConfirmationAnswer): Promise<ChatReply> {
  const { bus, by } = turn;
  await bus.ask(answerRunConfirmationRequest, { runId, by, ...answer });
  return { lines: [runMessages.answered(runId, answer.choice, by.name)] };
}

async function handleConfirmationClick(
  turn: RunTurn,
  { on, id, act, questionId }: ConfirmationButton,
): Promise<ChatReply> {
  if (on === 'command' && (act === 'approve' || act === 'reject')) {
    const approve = act === 'approve';
    await turn.bus.ask(decideNodeCommandRequest, { by: turn.by, commandId: id, approve }, NODE_COMMAND_TIMEOUT_MS / 2);
    return { lines: [approve ? runMessages.commandApproved(id) : runMessages.commandRejected(id)] };
  }
  const chosen = confirmationChoiceSchema.safeParse(act).data;
  if (on !== 'run' || !chosen || questionId === undefined) throw new Refusal('invalid', messages.unknownButton);
  return submitAnswer(turn, id, { questionId, choice: chosen });
}

/** A typed answer names no question, so it counts only for one that had reached this chat when it was written. */
async function wasSeen({ store, callback }: ChatTurn, { thread: { asked }, run }: FollowedRun): Promise<boolean> {
  if (!asked || asked.questionId !== run.question?.id) return false;
  const [reply] = await store.query((db) => db.select().from(replies).where(eq(replies.key, asked.reply)));
  return Boolean(reply?.deliveredAt && reply.deliveredAt.getTime() < callback.sentAt + ROUNDING);
}

function toChatReply({ language }: ChatTurn, { lines, draft, runId }: LocalizedRunReply, isAsked = false): ChatReply {
  return { lines, draft, followedRun: runId ? { runId, language, isAsked } : undefined };
}

async function handleRunControl(
  turn: RunTurn,
  control: ParsedRunControlCommand,
  followedRuns: FollowedRun[],
): Promise<ChatReply> {
  const live = followedRuns.filter(({ run }) => (control.action ? !run.endedAt : run.question));
  const ids = [...new Set(live.map(({ run }) => run.id))];
  if (ids.length > 1) return { lines: [runMessages.whichRun(control.words, ids)] };
  const followed = live[0] ?? followedRuns[0];
  const runId = control.runId ?? followed?.run.id ?? (await turn.store.query((db) => findLatestRunId(db, turn.email)));
  if (!runId) return { lines: [runMessages.noRun] };

  const question = followed?.run.question;
  const answer = question && parseConfirmationAnswer(control.words, question);
  if (answer && (await Promise.all(live.map((one) => wasSeen(turn, one)))).includes(true))
    return submitAnswer(turn, runId, answer);
  const { action } = control;
  if (action && (!answer || action === 'cancel')) {
    const isAsked = action === 'show' || (action === 'resume' && Boolean(question));
    return toChatReply(turn, await controlRun(turn, action, runId), isAsked);
  }
  if (question && !answer) return { lines: [runMessages.answerHint(question.choices)] };
  const shown = await controlRun(turn, 'show', runId);
  return toChatReply(turn, { ...shown, lines: [runMessages.readFirst, ...shown.lines] }, !followed);
}

export async function handleRunInteraction(chatTurn: ChatTurn, runIntent: RunInteraction): Promise<ChatReply> {
  refuseStaleChatCallback(chatTurn);
  const turn = { ...chatTurn, by: await resolvePrincipal(chatTurn, chatTurn.email, null), params: {} };
  if ('ruling' in runIntent) return handleConfirmationClick(turn, runIntent.ruling);
  if ('steering' in runIntent) return handleRunControl(turn, runIntent.steering, runIntent.here);
  const said = await handleProcedureIntent(turn, runIntent.procedureIntent);
  return said.lines.length > 0 ? toChatReply(turn, said) : answerChatQuestion(turn, 'query');
}
