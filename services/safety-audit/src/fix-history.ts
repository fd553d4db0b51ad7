import type { DecisionInput } from '@dod/policy';
import { fixKey, summarizeFixAttempts } from '@dod/policy';
import type { FixProposal } from '@dod/procedures';
import {
  getIncidentPatternId,
  type Incident,
  type IncidentPatternStats,
  incidentOutcomesSql,
  listActiveAutonomyFallbacks,
  listAppliedThresholdTunings,
  listFixAttempts,
  PATTERN_ID_SQL,
  PATTERN_STATS_SQL,
  PATTERN_WINDOW_MS,
  type Tx,
} from '@dod/store';
import { sql } from 'drizzle-orm';

/** How earlier fixes of the fault ended, and with a plan, how this fix and the earlier incidents did. */
export async function readFixHistory(
  { db, now }: Tx,
  incident: Incident,
  plan: FixProposal | undefined,
): Promise<Pick<DecisionInput, 'fixes' | 'recurrence' | 'failing'>> {
  const { fault, groupKey } = incident;
  const signature = getIncidentPatternId(incident);
  const attempts = await listFixAttempts(db, [fault ?? signature], now);
  const verified = attempts.filter(({ worked }) => worked).length;
  const fixes = { verified, failed: attempts.length - verified };
  if (!plan) return { fixes };

  const same =
    fault === null ? sql`group_key = ${groupKey} and ${PATTERN_ID_SQL} = ${signature}` : sql`fault = ${fault}`;
  const earlier = sql`${same} and ended_at > ${new Date(now.getTime() - PATTERN_WINDOW_MS)}`;
  const { rows } = await db.execute<IncidentPatternStats>(
    sql`select ${PATTERN_STATS_SQL} from ${incidentOutcomesSql(earlier)}`,
  );
  const record = summarizeFixAttempts(attempts).get(fixKey(plan));
  const failing = record?.keepsFailing ? { failed: record.failed, runs: record.failed + record.worked } : undefined;
  return { fixes, recurrence: rows[0], failing };
}

export async function readPolicyAdjustments({ db }: Tx): Promise<Pick<DecisionInput, 'tuned' | 'fellBack'>> {
  return {
    tuned: (await listAppliedThresholdTunings(db)).map(({ team, threshold, base, to }) => ({
      team,
      threshold,
      base,
      to,
    })),
    fellBack: (await listActiveAutonomyFallbacks(db)).map(({ team }) => team),
  };
}
