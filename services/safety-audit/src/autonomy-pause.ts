import { OPEN_INCIDENT_STATES } from '@dod/lifecycle';
import { text } from '@dod/runtime';
import {
  applySignalsToIncidents,
  incidents,
  lockIncidentsWhere,
  readSetting,
  runAndAuditRefusal,
  type Tx,
  writeSetting,
} from '@dod/store';
import { type Principal, requireRole } from '@dod/teams';
import { and, eq, inArray } from 'drizzle-orm';
import type { Dependencies } from './dependencies.ts';
import { takeApprovalLock } from './grant-approval.ts';

interface Request {
  by: Principal;
  paused: boolean;
  reason?: string;
}

/** Plans that would have run by themselves wait for a person from now on, also after the pause is lifted. */
async function stopCountdowns(tx: Tx, name: string): Promise<void> {
  const reason = text(
    `The plan waits for approval. ${name} has paused unattended changes.`,
    `方案不再自动执行，需要人工批准。${name} 已暂停自动变更。`,
  );
  const counting = await lockIncidentsWhere(
    tx.db,
    and(inArray(incidents.state, [...OPEN_INCIDENT_STATES]), eq(incidents.planStatus, 'awaits_consent')),
  );
  await applySignalsToIncidents(
    tx,
    counting.map((incident) => ({ incident, signals: [{ type: 'consent_withheld', reason }] })),
  );
}

/** Pausing is safe, so any operator may do it. Only an admin may unpause. */
export function setAutonomyPaused(
  { store }: Dependencies,
  { by, paused, reason }: Request,
): Promise<{ paused: boolean }> {
  const entry = { actor: by.name, action: paused ? 'agent.pause' : 'agent.unpause', details: { reason } };
  return runAndAuditRefusal(store, entry, () =>
    store.transaction(async (tx) => {
      requireRole(
        by,
        paused ? 'operator' : 'admin',
        paused ? text('pause unattended changes', '暂停自动变更') : text('lift the pause', '解除暂停'),
      );
      await takeApprovalLock(tx);
      // A second pause is audited, and the first one's name and reason stand.
      if (paused !== ((await readSetting(tx.db, 'pause'))?.paused ?? false))
        await writeSetting(tx.db, 'pause', { paused, by: by.name, at: tx.now.toISOString(), reason });
      if (paused) await stopCountdowns(tx, by.name);
      tx.audit(entry);
      return { paused };
    }),
  );
}
