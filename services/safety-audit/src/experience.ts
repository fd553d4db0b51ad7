import { fixKey, recordsOf } from '@dod/patterns';
import type { Situation } from '@dod/policy';
import type { Proposal } from '@dod/procedures';
import {
  attemptsAt,
  incidentStories,
  latestTunings,
  PATTERN_FIGURES,
  type PatternFigures,
  REMEMBERED,
  standingFallBacks,
  type Tx,
} from '@dod/store';
import { sql } from 'drizzle-orm';

/** How earlier fixes of the fault ended, and with a plan, how this fix and the earlier incidents did. */
export async function experienceOf(
  { db, now }: Tx,
  fault: string,
  plan: Proposal | undefined,
): Promise<Pick<Situation, 'fixes' | 'recurrence' | 'failing'>> {
  const attempts = await attemptsAt(db, [fault], now);
  const verified = attempts.filter(({ worked }) => worked).length;
  const fixes = { verified, failed: attempts.length - verified };
  if (!plan) return { fixes };

  const earlier = sql`fault = ${fault} and ended_at > ${new Date(now.getTime() - REMEMBERED)}`;
  const { rows } = await db.execute<PatternFigures>(sql`select ${PATTERN_FIGURES} from ${incidentStories(earlier)}`);
  const record = recordsOf(attempts).get(fixKey(plan));
  const failing = record?.keepsFailing ? { failed: record.failed, runs: record.failed + record.worked } : undefined;
  return { fixes, recurrence: rows[0], failing };
}

export async function adjustmentsOf({ db }: Tx): Promise<Pick<Situation, 'tuned' | 'fellBack'>> {
  return {
    tuned: (await latestTunings(db)).map(({ team, threshold, base, to }) => ({ team, threshold, base, to })),
    fellBack: (await standingFallBacks(db)).map(({ team }) => team),
  };
}
