// Proposes steps of the risk thresholds, from how each team's plans turned out. Safety-audit applies them.
import { type Config, resolveTeamPolicy } from '@dod/config';
import { thresholdTuningProposedTask } from '@dod/events';
import {
  countMisclassified,
  getRiskThresholds,
  proposeRiskThreshold,
  type RiskLevel,
  type TunableRiskThresholdName,
  type TuningSample,
} from '@dod/policy';
import { DAY_MS } from '@dod/runtime';
import {
  type Db,
  listAppliedThresholdTunings,
  PATTERN_WINDOW_MS,
  REOPENED_AFTER_RUN_SQL,
  type Tx,
  takeAdvisoryLock,
  tunings,
} from '@dod/store';
import { desc, sql } from 'drizzle-orm';
import type { Dependencies } from './dependencies.ts';

const MOST_SAMPLES = 500;

/** The threshold that parts unattended plans from the rest, and the floors that leave a plan to it. */
const BOUNDARIES: Record<string, { threshold: TunableRiskThresholdName; floors: RiskLevel[] }> = {
  low: { threshold: 'low_to_medium', floors: ['low'] },
  medium: { threshold: 'medium_to_high', floors: ['low', 'medium'] },
};

/** Reads one sample for each incident. A person's feedback takes precedence over the run's outcome. */
async function readSamples(db: Db, team: string | null, floors: RiskLevel[], since: Date): Promise<TuningSample[]> {
  const { rows } = await db.execute<{ score: number; needsPerson: boolean }>(sql`
    select score, "needsPerson" from (
      select distinct on (plans.incident_id) plans.created_at, (decision ->> 'riskScore')::float as score, coalesce(
        (select should_escalate from feedback
          where incident_id = plans.incident_id and should_escalate is not null order by id desc limit 1),
        nullif((select verdict = 'incorrect' from feedback
          where incident_id = plans.incident_id and verdict is not null order by id desc limit 1), false),
        nullif(plans.status = 'rejected', false),
        (select runs.status = 'failed' or ${REOPENED_AFTER_RUN_SQL} from runs join approvals using (plan_id)
          where plan_id = plans.id and unattended and runs.status in ('verified', 'failed'))) as "needsPerson"
      from plans join decisions on decisions.incident_id = plans.incident_id and decisions.plan_id = plans.id
      where plans.created_at > ${since} and plans.kind <> 'undo'
        and decision ->> 'team' is not distinct from ${team} and decision ->> 'floor' = any(${sql.param(floors)})
      order by plans.incident_id, decisions.id desc) judged
    where "needsPerson" is not null order by created_at desc limit ${MOST_SAMPLES}`);
  return rows;
}

async function proposeFor(tx: Tx, team: string | null): Promise<void> {
  const { db, config, now } = tx;
  const policy = resolveTeamPolicy(config, team);
  const boundary = BOUNDARIES[policy.autonomy];
  if (!boundary) return;
  const { threshold, floors } = boundary;
  const earlier = await db
    .select()
    .from(tunings)
    .where(sql`team is not distinct from ${team} and threshold = ${threshold}`)
    .orderBy(desc(tunings.id));
  const [last] = earlier;
  if (last && now.getTime() - (last.decidedAt ?? last.createdAt).getTime() < DAY_MS) return;

  // A person has overruled what the older samples say, so only newer ones can bring the matter up again.
  const overruled = earlier.filter(({ status }) => status === 'rejected' || status === 'reverted');
  const since = Math.max(now.getTime() - PATTERN_WINDOW_MS, ...overruled.map(({ decidedAt }) => Number(decidedAt)));
  const samples = await readSamples(db, team, floors, new Date(since));
  const thresholds = getRiskThresholds(config, team, await listAppliedThresholdTunings(db));
  const from = thresholds[threshold];
  const to = proposeRiskThreshold(samples, thresholds, threshold);
  // An unanswered proposal blocks another that loosens the threshold, but never one that tightens it.
  if (to === undefined || (to > from && last?.status === 'proposed')) return;

  const evidence = {
    samples: samples.length,
    wrongBefore: countMisclassified(samples, from),
    wrongAfter: countMisclassified(samples, to),
  };
  const step = { team, threshold, base: policy.risk_thresholds[threshold], from, to, ...evidence };
  const saved = await db
    .insert(tunings)
    .values({ ...step, createdAt: now, status: 'proposed' })
    .returning({ id: tunings.id });
  tx.audit({ actor: 'dod-agent', action: 'tuning.proposed', details: { ...saved[0], ...step } });
  for (const one of saved) tx.emit(thresholdTuningProposedTask, 'normal', one);
}

const listTeams = (config: Config): (string | null)[] => [null, ...config.teams.map(({ name }) => name)];

export function proposeRiskThresholdTunings({ store, config }: Dependencies): Promise<void> {
  return store.transaction(async (tx) => {
    await takeAdvisoryLock(tx, 'propose tunings');
    for (const team of listTeams(config)) await proposeFor(tx, team);
  });
}
