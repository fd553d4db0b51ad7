// Applies what learning proposes. A stricter threshold applies at once, and a freer one waits for an admin.
import { resolveTeamPolicy } from '@dod/config';
import type { decideThresholdTuningRequest } from '@dod/events';
import { getRiskThresholds, isValidTuningStep } from '@dod/policy';
import { Refusal, text } from '@dod/runtime';
import { listAppliedThresholdTunings, runAndAuditRefusal, type Tuning, type Tx, tunings } from '@dod/store';
import { requireRole } from '@dod/teams';
import { eq, sql } from 'drizzle-orm';
import type { Dependencies } from './dependencies.ts';
import { takeApprovalLock } from './grant-approval.ts';

type Request = ReturnType<typeof decideThresholdTuningRequest.input.parse>;

async function lockTuning(tx: Tx, id: number): Promise<Tuning> {
  await takeApprovalLock(tx);
  const [tuning] = await tx.db.select().from(tunings).where(eq(tunings.id, id));
  if (!tuning) throw new Refusal('not_found', text(`There is no tuning ${id}.`, `没有阈值调整 ${id}。`));
  return tuning;
}

async function settle(tx: Tx, tuning: Tuning, status: Tuning['status'], actor: string): Promise<void> {
  const { id, team, threshold, from, to } = tuning;
  await tx.db.update(tunings).set({ status, decidedBy: actor, decidedAt: tx.now }).where(eq(tunings.id, id));
  tx.audit({ actor, action: `tuning.${status}`, details: { id, team, threshold, from, to } });
  if (status !== 'applied' && status !== 'reverted') return;
  // Whatever else was proposed started from a value that no longer holds.
  await tx.db
    .update(tunings)
    .set({ status: 'lapsed', decidedBy: 'dod-agent', decidedAt: tx.now })
    .where(sql`status = 'proposed' and team is not distinct from ${team} and threshold = ${threshold}`);
}

/** The proposer is not trusted to have kept to the rules, and the threshold may have moved since. */
async function stillFits({ db, config }: Tx, { team, threshold, base, from, to }: Tuning): Promise<boolean> {
  const present = getRiskThresholds(config, team, await listAppliedThresholdTunings(db))[threshold];
  return (
    base === resolveTeamPolicy(config, team).risk_thresholds[threshold] &&
    from === present &&
    isValidTuningStep(from, to)
  );
}

export function handleProposedRiskThreshold({ store }: Dependencies, id: number): Promise<void> {
  return store.transaction(async (tx) => {
    const tuning = await lockTuning(tx, id);
    if (tuning.status !== 'proposed') return;
    if (!(await stillFits(tx, tuning))) await settle(tx, tuning, 'lapsed', 'dod-agent');
    else if (tuning.to < tuning.from) await settle(tx, tuning, 'applied', 'dod-agent');
  });
}

async function revert(tx: Tx, tuning: Tuning, actor: string): Promise<void> {
  const last = (await listAppliedThresholdTunings(tx.db)).find(
    (one) => one.team === tuning.team && one.threshold === tuning.threshold,
  );
  if (last?.id !== tuning.id)
    throw new Refusal(
      'conflict',
      text(
        `Steps are reverted in order, the latest first. Revert tuning ${last?.id} first.`,
        `调整须从最近一次起依次撤销。请先撤销调整 ${last?.id}。`,
      ),
    );
  await settle(tx, tuning, 'reverted', actor);
}

export function handleRiskThresholdDecision(
  { store }: Dependencies,
  { id, act, by }: Request,
): Promise<Record<string, never>> {
  return runAndAuditRefusal(store, { actor: by.name, action: `tuning.${act}`, details: { id } }, () =>
    store.transaction(async (tx) => {
      const tuning = await lockTuning(tx, id);
      const givesFreedom = act === 'approve' || (act === 'revert' && tuning.to < tuning.from);
      requireRole(by, givesFreedom ? 'admin' : 'operator', text(`${act} this tuning`, `对此阈值调整执行 ${act} `));
      if (tuning.status !== (act === 'revert' ? 'applied' : 'proposed'))
        throw new Refusal(
          'conflict',
          text(`Tuning ${id} is ${tuning.status}.`, `阈值调整 ${id} 的状态是 ${tuning.status}。`),
        );
      if (act === 'approve' && !(await stillFits(tx, tuning)))
        throw new Refusal(
          'conflict',
          text(
            `The threshold has changed since tuning ${id} was proposed. Reject it.`,
            `调整 ${id} 提出后，阈值已经变化。请拒绝它。`,
          ),
        );
      if (act === 'revert') await revert(tx, tuning, by.name);
      else await settle(tx, tuning, act === 'approve' ? 'applied' : 'rejected', by.name);
      return {};
    }),
  );
}
