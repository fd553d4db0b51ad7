import type { reviewDraft } from '@dod/events';
import { Refusal } from '@dod/runtime';
import { auditRefusals, drafts, takeTurn } from '@dod/store';
import { requireRole } from '@dod/teams';
import { and, eq } from 'drizzle-orm';
import type { Dependencies } from '../dependencies.ts';

type Request = ReturnType<typeof reviewDraft.input.parse>;

export function review(
  { store }: Dependencies,
  { id, act, by, text, reason }: Request,
): Promise<Record<string, never>> {
  const entry = { actor: by.name, action: `draft.${act}`, details: { id, reason, isEdited: text !== undefined } };
  return auditRefusals(store, entry, () =>
    store.transaction(async (tx) => {
      await takeTurn(tx, 'drafts');
      const [draft] = await tx.db.select().from(drafts).where(eq(drafts.id, id));
      if (!draft) throw new Refusal('not_found', `There is no draft ${id}.`);
      const { kind, patternId, status } = draft;
      requireRole(by, kind === 'sop' && act === 'approve' ? 'admin' : 'operator', `${act} this draft`);
      if (status !== 'pending' && !(status === 'approved' && act === 'reject'))
        throw new Refusal('conflict', `Draft ${id} is already ${status}.`);

      const reviewed = { reviewedBy: by.name, reviewedAt: tx.now, reason };
      if (act === 'approve') {
        const inUse = and(eq(drafts.patternId, patternId), eq(drafts.kind, kind), eq(drafts.status, 'approved'));
        await tx.db.update(drafts).set({ status: 'superseded' }).where(inUse);
      }
      const change = act === 'approve' ? { status: 'approved' as const, text } : { status: 'rejected' as const };
      await tx.db
        .update(drafts)
        .set({ ...reviewed, ...change })
        .where(eq(drafts.id, id));
      tx.audit(entry);
      return {};
    }),
  );
}
