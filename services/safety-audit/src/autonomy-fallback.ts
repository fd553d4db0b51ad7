// A team whose unattended changes go badly falls back to `approve`, until an admin lifts that.
import { type AlertEvent, createInternalAlert } from '@dod/alerts';
import { type Config, resolveTeamPolicy } from '@dod/config';
import { alertReceivedTask } from '@dod/events';
import { listExceededFallbackLimits } from '@dod/policy';
import { Refusal, text } from '@dod/runtime';
import {
  type AutonomyFallback,
  autonomyFallbacks,
  type Db,
  listActiveAutonomyFallbacks,
  runAndAuditRefusal,
  type Tx,
} from '@dod/store';
import { type Principal, requireRole } from '@dod/teams';
import { eq } from 'drizzle-orm';
import type { Dependencies } from './dependencies.ts';
import { takeApprovalLock } from './grant-approval.ts';
import { countTeamPlanOutcomes } from './team-outcomes.ts';

/** The alert is placed in one of the team's namespaces, so that it is routed to the team. */
function announce(tx: Tx, { id, team, reasons, createdAt }: AutonomyFallback, status: AlertEvent['status']): void {
  const { namespaces: [namespace] = [], clusters: [cluster = ''] = [] } =
    tx.config.teams.find((one) => one.name === team) ?? {};
  const labels = { ...(team && { team }), ...(namespace && { namespace }) };
  const summary = `Every change now waits for a person. ${reasons.join(' ')} An admin can end this with: dod fall-backs lift ${id}`;
  const warning = { name: 'AutonomyFellBack', id: String(id), cluster, labels, summary, since: createdAt };
  tx.emit(alertReceivedTask, 'normal', createInternalAlert(warning, status, tx.now));
}

const allowsUnattended = (config: Config, team: string | null): boolean =>
  ['low', 'medium'].includes(resolveTeamPolicy(config, team).autonomy);

export async function enforceAutonomyFallback({ config, store, clock, log }: Dependencies): Promise<void> {
  if (![null, ...config.teams.map(({ name }) => name)].some((team) => allowsUnattended(config, team))) return;
  const findCrossings = async (db: Db): Promise<Pick<AutonomyFallback, 'team' | 'reasons'>[]> => {
    const fallenBack = new Set((await listActiveAutonomyFallbacks(db)).map(({ team }) => team));
    const all = await countTeamPlanOutcomes(db, new Date(clock().getTime() - config.fall_back.window));
    return all
      .map((conduct) => ({ team: conduct.team, reasons: listExceededFallbackLimits(config.fall_back, conduct) }))
      .filter(({ team, reasons }) => reasons.length > 0 && allowsUnattended(config, team) && !fallenBack.has(team));
  };
  if ((await store.query(findCrossings)).length === 0) return;

  const made = await store.transaction(async (tx) => {
    await takeApprovalLock(tx);
    const rows = (await findCrossings(tx.db)).map((crossing) => ({ ...crossing, createdAt: tx.now }));
    const saved = rows.length > 0 ? await tx.db.insert(autonomyFallbacks).values(rows).returning() : [];
    for (const one of saved) {
      tx.audit({ actor: 'dod-agent', action: 'autonomy.fall_back', details: { team: one.team, reasons: one.reasons } });
      announce(tx, one, 'firing');
    }
    return saved;
  });
  for (const { team, reasons } of made) log.error({ team, reasons }, 'autonomy has fallen back to approve');
}

export function liftFallback(
  { store }: Dependencies,
  { id, by }: { id: number; by: Principal },
): Promise<Record<string, never>> {
  const entry = { actor: by.name, action: 'autonomy.restore', details: { id } };
  return runAndAuditRefusal(store, entry, () =>
    store.transaction(async (tx) => {
      requireRole(by, 'admin', text('lift a fall back', '解除自治降级'));
      await takeApprovalLock(tx);
      const [one] = await tx.db.select().from(autonomyFallbacks).where(eq(autonomyFallbacks.id, id));
      if (!one) throw new Refusal('not_found', text(`There is no fall back ${id}.`, `没有自治降级记录 ${id}。`));
      if (one.liftedBy)
        throw new Refusal('conflict', text(`${one.liftedBy} has already lifted it.`, `${one.liftedBy} 已经解除了它。`));
      await tx.db
        .update(autonomyFallbacks)
        .set({ liftedBy: by.name, liftedAt: tx.now })
        .where(eq(autonomyFallbacks.id, id));
      tx.audit(entry);
      announce(tx, one, 'resolved');
      return {};
    }),
  );
}
