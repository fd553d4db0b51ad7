// Handles messages from `dod chat`. The terminal keeps the draft, and prompts for a run's confirmations itself.

import {
  listAvailableProceduresRequest,
  type RunDialogueReply,
  type RunDraft,
  runDialogueInputSchema,
} from '@dod/events';
import { hasChinese, Outage, Refusal, SECOND_MS } from '@dod/runtime';
import { type Db, runs } from '@dod/store';
import type { Principal } from '@dod/teams';
import { and, desc, eq, isNotNull } from 'drizzle-orm';
import type { Dependencies } from '../dependencies.ts';
import { runMessages } from '../messages/runs.ts';
import { controlRun, parseRunControl } from './control.ts';
import type { LocalizedRunReply } from './dialogue-context.ts';
import { type ProcedureIntent, parseProcedureIntent } from './parse-procedure-intent.ts';
import { handleProcedureIntent } from './request-run.ts';

const OFFERS_TIMEOUT_MS = 2 * SECOND_MS;

/** Returns undefined while the executor is down, so that questions about incidents are still answered. */
export async function detectProcedureIntent(
  { bus, config, log }: Dependencies,
  text: string,
  draft?: RunDraft,
): Promise<ProcedureIntent | undefined> {
  try {
    return parseProcedureIntent(
      text,
      await bus.ask(listAvailableProceduresRequest, {}, OFFERS_TIMEOUT_MS),
      Object.keys(config.procedures),
      draft,
    );
  } catch (error) {
    if (!(error instanceof Outage)) throw error;
    log.warn({ reason: error.message }, 'procedures cannot be asked for in words now');
    return undefined;
  }
}

export async function findLatestRunId(db: Db, name: string): Promise<string | undefined> {
  const theirs = and(eq(runs.requestedBy, name), isNotNull(runs.procedure));
  const [run] = await db.select({ id: runs.id }).from(runs).where(theirs).orderBy(desc(runs.startedAt)).limit(1);
  return run?.id;
}

export async function handleTerminalMessage(
  dependencies: Dependencies,
  asked: { by: Principal; sealed: string },
): Promise<RunDialogueReply> {
  const { store, vault, redact, config } = dependencies;
  const { by } = asked;
  const opened = vault.decrypt(asked.sealed);
  if (opened === undefined) throw new Refusal('invalid', runMessages.wrongKey);
  const { text: given, draft, runId: current, params, language: wanted } = runDialogueInputSchema.parse(opened);
  const text = redact(given);
  const language = hasChinese(text) ? 'zh-CN' : (wanted ?? draft?.language ?? config.language);
  const context = { ...dependencies, by, language, params };
  const toSaid = (reply: LocalizedRunReply): RunDialogueReply => ({
    ...reply,
    lines: reply.lines.map((line) => line[language]),
    language,
  });
  const { action, runId: named, mentionsRun } = parseRunControl(text);
  const changes = action === 'resume' || action === 'cancel';
  if (action && (named || (!draft && (current || mentionsRun || changes)))) {
    const runId = named ?? current ?? (await store.query((db) => findLatestRunId(db, by.name)));
    return runId ? toSaid(await controlRun(context, action, runId)) : { lines: [runMessages.noRun[language]] };
  }
  const parsed = await detectProcedureIntent(dependencies, text, draft);
  return parsed ? toSaid(await handleProcedureIntent(context, parsed)) : { lines: [] };
}
