import { deleteRowBatch, getRetentionCutOff, incidentEndedBeforeSql, modelCalls, tokens } from '@dod/store';
import { sql } from 'drizzle-orm';
import type { ConsoleDependencies } from './dependencies.ts';

/** Deletes a batch of tokens that stopped working long ago. Returns whether there may be more. */
export async function deleteOldTokens(dependencies: ConsoleDependencies): Promise<boolean> {
  const cutOff = getRetentionCutOff(dependencies, 'audit_log');
  if (!cutOff) return false;
  return dependencies.store.query((db) => deleteRowBatch(db, tokens, sql`least(revoked_at, expires_at) < ${cutOff}`));
}

/** Deletes a batch of old usage records. Returns whether there may be more. */
export async function deleteOldModelCalls(dependencies: ConsoleDependencies): Promise<boolean> {
  const cutOff = getRetentionCutOff(dependencies, 'model_calls');
  if (!cutOff) return false;
  const isOld = sql`at < ${cutOff} and ${incidentEndedBeforeSql(modelCalls.incidentId, cutOff)}`;
  return dependencies.store.query((db) => deleteRowBatch(db, modelCalls, isOld));
}
