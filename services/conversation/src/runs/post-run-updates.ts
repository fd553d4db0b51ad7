// Posts a run's updates to its threads: confirmations and the report at once, and progress at growing intervals.

import { truncate } from '@dod/channels';
import { MINUTE_MS, type Text, untranslatedText } from '@dod/runtime';
import { type ChatReply, queueChatReply, type Run, type RunThread, runEvents, runs, runThreads } from '@dod/store';
import { and, eq, gt, lte, ne, or, sql } from 'drizzle-orm';
import { FIRST_RUN_PROGRESS_DELAY_MS } from '../chat-exchange-store.ts';
import type { Dependencies } from '../dependencies.ts';
import { runMessages } from '../messages/runs.ts';
import { readRunReport } from './control.ts';
import { explainRunFailure } from './explain-failure.ts';

const MAX_PROGRESS_DELAY = 15 * MINUTE_MS;
const MAX_REPORT_LENGTH = 6000;
const CONCURRENCY = 8;

export const LATEST_RUN_EVENT_ID_SQL = sql`(select max(${runEvents.id}) from ${runEvents} where ${runEvents.runId} = ${runs.id})`;

interface DueUpdate {
  thread: RunThread;
  run: Run;
  upTo: number;
}

async function buildUpdate(
  dependencies: Dependencies,
  { thread, run, upTo }: DueUpdate,
): Promise<Pick<ChatReply, 'text' | 'card'>> {
  const { store } = dependencies;
  const { id, question } = run;
  const { language } = thread;
  const show = (lines: Text[]): string => lines.map((line) => line[language]).join('\n');
  const report = await readRunReport(store, id);
  const opening =
    thread.isNotice && thread.toldUpTo === 0 ? [runMessages.needsSomeone(id, run.procedure, run.requestedBy)] : [];
  if (question) {
    const { raw = [], modelGuess = [] } =
      question.kind === 'rollback' ? await explainRunFailure(dependencies, report, language, question.ip) : {};
    const buttons = question.choices.map((act) => ({
      on: 'run' as const,
      id,
      act,
      questionId: question.id,
      label: runMessages.choices[act][language],
    }));
    const hint = runMessages.answerHint(question.choices, thread.isNotice ? id : undefined);
    const lines = [...opening, ...raw, ...modelGuess, untranslatedText(question.text), hint];
    return { text: show(lines), card: { title: runMessages.awaitingAnswer(run.procedure, id)[language], buttons } };
  }
  if (run.endedAt) {
    const { modelGuess = [] } = run.status === 'failed' ? await explainRunFailure(dependencies, report, language) : {};
    const cut = report.text.length > MAX_REPORT_LENGTH ? [runMessages.wholeReport(id)] : [];
    const next = run.status === 'failed' || run.status === 'cancelled' ? [runMessages.toResume(id)] : [];
    return {
      text: show([
        ...opening,
        untranslatedText(truncate(report.text, MAX_REPORT_LENGTH)),
        ...cut,
        ...modelGuess,
        ...next,
      ]),
    };
  }
  const [last] = await store.query((db) => db.select().from(runEvents).where(eq(runEvents.id, upTo)));
  const doing =
    last?.event.type === 'CONFIRMATION_REQUIRED' || last?.event.type === 'REPORT'
      ? []
      : [last?.event.ip, last?.event.message];
  return { text: `${runMessages.progress(report)[language]}\n${doing.filter(Boolean).join(': ')}`.trim() };
}

async function postUpdate(dependencies: Dependencies, due: DueUpdate): Promise<void> {
  const { thread, run, upTo } = due;
  const { id, channel, target, threadId, toldUpTo } = thread;
  const post = await buildUpdate(dependencies, due);
  await dependencies.store.transaction(async (tx) => {
    const key = `run thread ${id} ${upTo} ${tx.now.getTime()}`;
    const progressPosts = thread.progressPosts + Number(run.status === 'running');
    const quietUntil = new Date(
      tx.now.getTime() + Math.min(FIRST_RUN_PROGRESS_DELAY_MS * 2 ** progressPosts, MAX_PROGRESS_DELAY),
    );
    const asked = run.question && { questionId: run.question.id, reply: key };
    // Among several replicas, only the one that advances `toldUpTo` posts.
    const moved = await tx.db
      .update(runThreads)
      .set({ toldUpTo: upTo, asked, progressPosts, quietUntil })
      .where(and(eq(runThreads.id, id), eq(runThreads.toldUpTo, toldUpTo)))
      .returning({ id: runThreads.id });
    if (moved.length > 0) await queueChatReply(tx, { key, channel, target, threadId: threadId || null, ...post });
  });
}

export async function postRunUpdates(dependencies: Dependencies): Promise<void> {
  const { store, clock } = dependencies;
  const wantsProgress = and(eq(runThreads.isNotice, false), lte(runThreads.quietUntil, clock()));
  const due = await store.query((db) =>
    db
      .select({ thread: runThreads, run: runs, upTo: sql`${LATEST_RUN_EVENT_ID_SQL}`.mapWith(Number) })
      .from(runThreads)
      .innerJoin(runs, eq(runs.id, runThreads.runId))
      .where(and(gt(LATEST_RUN_EVENT_ID_SQL, runThreads.toldUpTo), or(ne(runs.status, 'running'), wantsProgress)))
      .limit(CONCURRENCY),
  );
  await Promise.all(due.map((one) => postUpdate(dependencies, one)));
}
