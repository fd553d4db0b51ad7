import type { reviewDraftRequest } from '@dod/events';
import { indexLearnedEntry, removeLearnedEntry } from '@dod/knowledge/postgres';
import { joinSentences, Refusal, text } from '@dod/runtime';
import {
  drafts,
  type LearningDraft,
  readPastIncidents,
  runAndAuditRefusal,
  type Tx,
  takeAdvisoryLock,
} from '@dod/store';
import { requireRole } from '@dod/teams';
import { and, eq } from 'drizzle-orm';
import type { Dependencies } from '../dependencies.ts';
import { draftNotPendingMessage, noSuchDraftMessage, reviewedByMessage } from '../messages.ts';
import { validateSopDraft } from './sop.ts';

type Request = ReturnType<typeof reviewDraftRequest.input.parse>;

/** A pattern has one entry, so a later one replaces it in the index. */
const toSourceName = ({ patternId }: LearningDraft): string => `learned/${patternId}`;

async function publishDraft(tx: Tx, draft: LearningDraft): Promise<void> {
  const { kind, patternId, title, text, team, incidentIds } = draft;
  const inUse = and(eq(drafts.patternId, patternId), eq(drafts.kind, kind), eq(drafts.status, 'approved'));
  await tx.db.update(drafts).set({ status: 'superseded' }).where(inUse);
  if (kind === 'sop') return validateSopDraft(draft, `draft ${draft.id}`);
  const traits = (await readPastIncidents(tx.db, incidentIds)).map((past) => past.traits);
  const names = [...new Set(traits.flatMap(({ alertName, cause }) => [alertName, ...(cause ? [cause] : [])]))];
  const services = [...new Set(traits.map(({ name }) => name))];
  await indexLearnedEntry(tx, { source: toSourceName(draft), title, text, team, names, services });
}

export function applyDraftReview(
  { store }: Dependencies,
  { id, act, by, text: edited, reason }: Request,
): Promise<Record<string, never>> {
  const entry = { actor: by.name, action: `draft.${act}`, details: { id, reason, isEdited: edited !== undefined } };
  return runAndAuditRefusal(store, entry, () =>
    store.transaction(async (tx) => {
      await takeAdvisoryLock(tx, 'drafts');
      const [draft] = await tx.db.select().from(drafts).where(eq(drafts.id, id));
      if (!draft) throw new Refusal('not_found', noSuchDraftMessage(id));
      const { kind, status } = draft;
      requireRole(
        by,
        kind === 'sop' && act === 'approve' ? 'admin' : 'operator',
        text(`${act} this draft`, '审核草稿'),
      );
      if (status !== 'pending' && !(status === 'approved' && act === 'reject'))
        throw new Refusal(
          'conflict',
          joinSentences(
            draftNotPendingMessage(id, status),
            draft.reviewedBy ? reviewedByMessage(draft.reviewedBy) : undefined,
          ),
        );

      if (act === 'approve') await publishDraft(tx, { ...draft, text: edited ?? draft.text });
      else if (status === 'approved' && kind === 'knowledge') await removeLearnedEntry(tx, toSourceName(draft));
      const change =
        act === 'approve' ? { status: 'approved' as const, text: edited } : { status: 'rejected' as const };
      await tx.db
        .update(drafts)
        .set({ ...change, reviewedBy: by.name, reviewedAt: tx.now, reason })
        .where(eq(drafts.id, id));
      tx.audit(entry);
      return {};
    }),
  );
}
