// Tells the default group of a run that fails or waits unanswered. An incident's run escalates the incident instead.
import type { ChatRecipient } from '@dod/channels';
import { type Config, resolveTeamPolicy } from '@dod/config';
import { DAY_MS, MINUTE_MS } from '@dod/runtime';
import { type ChatName, runEvents, runs, runThreads } from '@dod/store';
import { and, eq, gt, isNotNull, isNull, not, or, type SQL, sql } from 'drizzle-orm';
import type { Dependencies } from '../dependencies.ts';
import { LATEST_RUN_EVENT_ID_SQL } from './post-run-updates.ts';

/** Someone at a terminal is probably reading the question. */
const UNWATCHED_GRACE = MINUTE_MS;
/** The confirmation was posted in a chat, though perhaps to someone who may not approve it. */
const WATCHED_GRACE = 15 * MINUTE_MS;

function listDefaultRecipients({
  seatalk,
  slack,
  users,
}: Config): { channel: ChatName; chatId: string; target: ChatRecipient }[] {
  const channel = seatalk ? 'seatalk' : slack && 'slack';
  const group = seatalk ? seatalk.default_group : slack?.default_channel;
  if (!channel) return [];
  if (group) return [{ channel, chatId: group, target: { group } }];
  return users
    .filter(({ role }) => role === 'admin')
    .map(({ email }) => ({ channel, chatId: email, target: { email } }));
}

export async function reportUnattendedRuns({ store, config, clock }: Dependencies): Promise<void> {
  const audience = listDefaultRecipients(config);
  if (audience.length === 0 || resolveTeamPolicy(config, null).autonomy === 'shadow') return;
  const ago = (ms: number): Date => new Date(clock().getTime() - ms);
  const hasThread = (more: SQL): SQL =>
    sql`exists (select from ${runThreads} where ${runThreads.runId} = ${runs.id} and ${more})`;
  const waited = (ms: number): SQL =>
    sql`${runs.status} = 'waiting' and (select (event->>'created_at')::timestamptz from ${runEvents} asked where asked.id = ${LATEST_RUN_EVENT_ID_SQL}) < ${ago(ms)}`;
  const failed = and(eq(runs.status, 'failed'), gt(runs.endedAt, ago(DAY_MS)));
  const needsNotice = or(and(not(hasThread(sql`true`)), or(failed, waited(UNWATCHED_GRACE))), waited(WATCHED_GRACE));
  await store.query(async (db) => {
    const unattended = await db
      .select({ runId: runs.id })
      .from(runs)
      .where(and(isNotNull(runs.procedure), isNull(runs.incidentId), not(hasThread(sql`is_notice`)), needsNotice));
    const notice = { threadId: '', isNotice: true, language: config.language, quietUntil: clock() };
    const rows = unattended.flatMap((run) => audience.map((place) => ({ ...run, ...place, ...notice })));
    if (rows.length > 0) await db.insert(runThreads).values(rows).onConflictDoNothing();
  });
}
