// The dialogue in SeaTalk and Slack: which run a message means, and whether it answers a question that was really seen.

import { type Callback, decodeRuling, type Ruling } from '@dod/channels';
import { answerRun, decideNodeCommand, NODE_COMMAND_TIMEOUT_MS } from '@dod/events';
import { answerIn, choice, isAnswerWord, type RunAnswer } from '@dod/procedures';
import type { Language } from '@dod/runtime';
import { Refusal, SECOND } from '@dod/runtime';
import { cards, type Db, type Run, type RunThread, replies, runs, runThreads } from '@dod/store';
import { and, desc, eq, gt } from 'drizzle-orm';
import { mayBeForAnother } from '../addressee.ts';
import { openQuestion } from '../answers/open.ts';
import { cardOf, openDraft, threadOf } from '../exchanges.ts';
import { isCommand } from '../intents/intent.ts';
import { understand } from '../intents/understand.ts';
import { messages } from '../messages/replies.ts';
import { runMessages } from '../messages/runs.ts';
import { refuseLate } from '../obey.ts';
import { principalOf } from '../people.ts';
import type { Answer, Setting, Turn } from '../turn.ts';
import { grant } from './ask.ts';
import { type RunReply, type Speaker } from './speaker.ts';
import { type Steering, steer, steeringIn } from './steer.ts';
import { latestRunOf, wishOf } from './talk.ts';
import type { Wish } from './wishes.ts';

interface Watched {
  thread: RunThread;
  run: Run;
}

export type AboutRun = { kind: 'run'; language?: Language } & (
  | { ruling: Ruling }
  | { wish: Wish }
  | { steering: Steering; here: Watched[] }
);

/** SeaTalk gives a message's time in whole seconds. */
const ROUNDING = SECOND;

/** The runs that this thread is told of, newest first. A one-to-one chat is one thread, and an id reaches across a group's. */
function watchedAt(db: Db, callback: Callback, runId: string | undefined): Promise<Watched[]> {
  const narrower = runId
    ? eq(runs.id, runId)
    : callback.isDirect
      ? undefined
      : eq(runThreads.threadId, threadOf(callback));
  return db
    .select({ thread: runThreads, run: runs })
    .from(runThreads)
    .innerJoin(runs, eq(runs.id, runThreads.runId))
    .where(and(eq(runThreads.channel, callback.channel), eq(runThreads.chatId, callback.chatId), narrower))
    .orderBy(desc(runThreads.id))
    .limit(50);
}

/** In a one-to-one chat, a word such as "approve" is about whichever came last: an incident's card, or news of the run. */
async function isOvertaken(db: Db, { channel, chatId }: Callback, [latest]: Watched[]): Promise<boolean> {
  const [asked] = await db
    .select()
    .from(replies)
    .where(eq(replies.key, latest?.thread.asked?.reply ?? ''));
  const since = asked?.createdAt ?? latest?.run.startedAt;
  const newer = since && and(eq(cards.channel, channel), eq(cards.chatId, chatId), gt(cards.createdAt, since));
  return newer !== undefined && (await db.$count(cards, newer)) > 0;
}

export async function aboutRun(setting: Setting, callback: Callback): Promise<AboutRun | undefined> {
  const { store } = setting;
  if (callback.kind === 'click') {
    const ruling = decodeRuling(callback.value);
    return ruling && { kind: 'run', ruling };
  }
  if (mayBeForAnother(callback)) return undefined;
  const { text, isAddressed, isDirect } = callback;
  const steering = steeringIn(text);
  const { runId, order, isOfRun, words } = steering;
  const draft = await store.query((db) => openDraft(db, callback));
  // Under an incident's card, "why" and "approve" are about the incident, and a "yes" may be to anything.
  const isBare = !runId && !isOfRun;
  if (
    (order || isAnswerWord(words)) &&
    (runId || !draft) &&
    !(isBare && (await store.query((db) => cardOf(db, callback))))
  ) {
    const here = await store.query((db) => watchedAt(db, callback, runId));
    const changes = order === 'resume' || order === 'cancel';
    const isLive = here.some(({ run }) => (order ? !run.endedAt : run.question));
    const isMeant = isLive || (order && here.length > 0 && (changes || !isDirect));
    const isAmbiguous = isBare && isDirect && understand(text, true).kind !== 'unknown';
    if (isAmbiguous && (await store.query((db) => isOvertaken(db, callback, here)))) return undefined;
    if (isMeant || (isAddressed && !isBare)) return { kind: 'run', steering, here, language: here[0]?.thread.language };
  }
  if (!draft && (!isAddressed || isCommand(understand(text, true)))) return undefined;
  const wish = await wishOf(setting, text, draft);
  return wish && { kind: 'run', wish, language: draft?.language };
}

async function give(speaker: Speaker, runId: string, answer: RunAnswer): Promise<Answer> {
  const { bus, by } = speaker;
  await bus.ask(answerRun, { runId, by, ...answer });
  return { lines: [runMessages.answered(runId, answer.choice, by.name)] };
}

async function rule(turn: Turn, speaker: Speaker, { on, id, act, questionId }: Ruling): Promise<Answer> {
  if (on === 'command' && (act === 'approve' || act === 'reject')) {
    const approve = act === 'approve';
    await turn.bus.ask(decideNodeCommand, { by: speaker.by, commandId: id, approve }, NODE_COMMAND_TIMEOUT_MS / 2);
    return { lines: [approve ? runMessages.commandApproved(id) : runMessages.commandRejected(id)] };
  }
  const chosen = choice.safeParse(act).data;
  if (on !== 'run' || !chosen || questionId === undefined) throw new Refusal('invalid', messages.strayButton);
  return give(speaker, id, { questionId, choice: chosen });
}

/** A typed answer names no question, so it counts only for one that had reached this chat when it was written. */
async function wasSeen({ store, callback }: Turn, { thread: { asked }, run }: Watched): Promise<boolean> {
  if (!asked || asked.questionId !== run.question?.id) return false;
  const [reply] = await store.query((db) => db.select().from(replies).where(eq(replies.key, asked.reply)));
  return Boolean(reply?.deliveredAt && reply.deliveredAt.getTime() < callback.sentAt + ROUNDING);
}

function toAnswer({ language }: Turn, { lines, draft, runId }: RunReply, isAsked = false): Answer {
  return { lines, draft, follows: runId ? { runId, language, isAsked } : undefined };
}

async function steerHere(turn: Turn, speaker: Speaker, steering: Steering, here: Watched[]): Promise<Answer> {
  const live = here.filter(({ run }) => (steering.order ? !run.endedAt : run.question));
  const ids = [...new Set(live.map(({ run }) => run.id))];
  if (ids.length > 1) return { lines: [runMessages.whichRun(steering.words, ids)] };
  const watched = live[0] ?? here[0];
  const runId = steering.runId ?? watched?.run.id ?? (await turn.store.query((db) => latestRunOf(db, turn.email)));
  if (!runId) return { lines: [runMessages.noRun] };

  const question = watched?.run.question;
  const answer = question && answerIn(steering.words, question);
  if (answer && (await Promise.all(live.map((one) => wasSeen(turn, one)))).includes(true))
    return give(speaker, runId, answer);
  const { order } = steering;
  if (order && (!answer || order === 'cancel'))
    return toAnswer(
      turn,
      await steer(speaker, order, runId),
      order === 'show' || (order === 'resume' && Boolean(question)),
    );
  if (question && !answer) return { lines: [runMessages.choose(question.choices)] };
  const shown = await steer(speaker, 'show', runId);
  return toAnswer(turn, { ...shown, lines: [runMessages.readFirst, ...shown.lines] }, !watched);
}

export async function attend(turn: Turn, about: AboutRun): Promise<Answer> {
  refuseLate(turn);
  const speaker = { ...turn, by: await principalOf(turn, turn.email, null), params: {} };
  if ('ruling' in about) return rule(turn, speaker, about.ruling);
  if ('steering' in about) return steerHere(turn, speaker, about.steering, about.here);
  const said = await grant(speaker, about.wish);
  return said.lines.length > 0 ? toAnswer(turn, said) : openQuestion(turn, 'query', [messages.notUnderstood]);
}
