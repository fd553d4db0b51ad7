// Raises an alert for a run that waits or has failed. It is needed only with webhooks alone, as a chat bot reports these.
import { createInternalAlert, getAlertKey } from '@dod/alerts';
import { type Config, listSendOnlyChannels } from '@dod/config';
import { alertReceivedTask } from '@dod/events';
import { runMessages } from '@dod/procedures';
import { DAY_MS, MINUTE_MS } from '@dod/runtime';
import { alerts, equalsAnySql, journal, procedureRuns, runs, type Tx } from '@dod/store';
import { and, eq, gt, isNull, or, sql } from 'drizzle-orm';

const ALERTS = { waiting: 'ProcedureWaiting', failed: 'ProcedureFailed' } as const;
/** A waiting run gets a minute, because someone at a terminal is probably reading its confirmation. */
const GRACE = { waiting: MINUTE_MS, failed: 0 };

export function hasOnlyWebhooks(config: Config): boolean {
  return !config.seatalk && !config.slack && listSendOnlyChannels(config).length > 0;
}

/** Earlier notices are read from the stored alerts, so a notice that was lost is sent again. */
export async function alertOnStalledRuns(tx: Tx): Promise<void> {
  const { db, now, config } = tx;
  const isReal = sql`${procedureRuns.binding} ->> 'strategy' <> 'fake'`;
  // The alert of a run that ended over a day ago has expired.
  const isRecent = or(isNull(runs.endedAt), gt(runs.endedAt, new Date(now.getTime() - DAY_MS)));
  const lastFactAt = sql`(select at from ${journal} where run_id = ${runs.id} order by id desc limit 1)`;
  const found = await db
    .select({ run: runs, successor: procedureRuns.successor, since: lastFactAt.mapWith(journal.at) })
    .from(runs)
    .innerJoin(procedureRuns, eq(procedureRuns.runId, runs.id))
    .where(and(isNull(runs.incidentId), isRecent, isReal));

  const notices = found.flatMap(({ run, successor, since }) =>
    (['waiting', 'failed'] as const).map((status) => {
      const { id, question, reason } = run;
      const procedure = run.procedure ?? '';
      const lastLine = (question?.text ?? reason ?? '').split('\n').at(-1) ?? '';
      const summary = runMessages[`${status}Alert`](procedure, id, lastLine)[config.language];
      // With a `rulename` of its own, each run is an incident, and so is announced.
      const warning = { name: ALERTS[status], id, cluster: '', labels: { procedure, rulename: id }, summary, since };
      const holds = run.status === status && successor === null;
      const age = now.getTime() - since.getTime();
      return {
        notice: createInternalAlert(warning, holds ? 'firing' : 'resolved', now),
        isDue: age >= GRACE[status] && age < DAY_MS,
      };
    }),
  );
  const keys = notices.map(({ notice }) => getAlertKey(notice));
  const stored = await db
    .select({ key: alerts.key, status: alerts.status, firedStart: alerts.firedStart })
    .from(alerts)
    .where(equalsAnySql(alerts.key, keys));
  const byKey = new Map(stored.map((alert) => [alert.key, alert]));
  for (const { notice, isDue } of notices) {
    const storedAlert = byKey.get(getAlertKey(notice));
    const shouldEmit =
      notice.status === 'firing'
        ? isDue && (storedAlert?.firedStart ?? 0) < (notice.startsAt ?? 0)
        : storedAlert?.status === 'firing';
    if (shouldEmit) tx.emit(alertReceivedTask, 'normal', notice);
  }
}
