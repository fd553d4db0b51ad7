import { text } from '@dod/runtime';
import { auditRefusals, writeSetting } from '@dod/store';
import { type Principal, requireRole } from '@dod/teams';
import type { Dependencies } from './dependencies.ts';
import { takeApprovalLock } from './grant-approval.ts';

interface Request {
  by: Principal;
  paused: boolean;
  reason?: string;
}

/** Pausing is safe, so any operator may do it. Only an admin may unpause. */
export function setPaused({ store }: Dependencies, { by, paused, reason }: Request): Promise<{ paused: boolean }> {
  const entry = { actor: by.name, action: paused ? 'agent.pause' : 'agent.unpause', details: { reason } };
  return auditRefusals(store, entry, () =>
    store.transaction(async (tx) => {
      requireRole(
        by,
        paused ? 'operator' : 'admin',
        paused ? text('pause unattended changes', '暂停自动变更') : text('lift the pause', '解除暂停'),
      );
      await takeApprovalLock(tx);
      await writeSetting(tx.db, 'pause', { paused, by: by.name, at: tx.now.toISOString(), reason });
      tx.audit(entry);
      return { paused };
    }),
  );
}
