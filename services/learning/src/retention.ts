import { removeDocuments } from '@dod/knowledge/postgres';
import { deleteRowBatch, drafts, getRetentionCutOff, knowledgeDocuments } from '@dod/store';
import { sql } from 'drizzle-orm';
import type { Dependencies } from './dependencies.ts';

const DOCUMENT_BATCH = 200;

/** A pending draft is superseded when the next one is written, and an approved one when the next one is approved. */
const SUPERSEDED_AT = sql`(
  select min(case when drafts.reviewed_at is null then later.created_at
    when later.status <> 'rejected' then later.reviewed_at end)
  from drafts later
  where drafts.status = 'superseded' and later.pattern_id = drafts.pattern_id and later.kind = drafts.kind
    and later.id > drafts.id)`;

/** Deletes a batch of drafts that were turned down or replaced long ago. Returns whether there may be more. */
export async function deleteOldDrafts(dependencies: Dependencies): Promise<boolean> {
  const cutOff = getRetentionCutOff(dependencies, 'audit_log');
  if (!cutOff) return false;
  const isOld = sql`status in ('rejected', 'superseded')
    and coalesce(${SUPERSEDED_AT}, reviewed_at, created_at) < ${cutOff}`;
  return dependencies.store.query((db) => deleteRowBatch(db, drafts, isOld));
}

/** Removes a batch of deleted incidents from the knowledge base. Returns whether there may be more. */
export function removeDocumentsOfDeletedIncidents({ store }: Dependencies): Promise<boolean> {
  return store.transaction(async (tx) => {
    const orphans = await tx.db
      .select({ id: knowledgeDocuments.id })
      .from(knowledgeDocuments)
      .where(
        sql`kind = 'incident' and not exists (select from incidents where incidents.id = knowledge_documents.source)`,
      )
      .limit(DOCUMENT_BATCH);
    const ids = orphans.map(({ id }) => id);
    return ids.length > 0 && (await removeDocuments(tx, ids)) === DOCUMENT_BATCH;
  });
}
