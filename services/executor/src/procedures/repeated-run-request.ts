import { isDeepStrictEqual } from 'node:util';
import type { ProcedureBinding } from '@dod/procedures';
import { getDuplicateWriteWindowStart, procedureRuns, runs, type Tx, takeAdvisoryLock } from '@dod/store';
import { and, eq, gt, sql } from 'drizzle-orm';
import type { BoundProcedure } from './bind-parameters.ts';
import type { ProcedureEngineContext } from './context.ts';

const serializeBinding = (binding: ProcedureBinding): string => JSON.stringify({ ...binding, runId: undefined });

/** Finds the same run, which the same person asked for just now, and which still waits at its first question. */
export async function findRepeatedRun(
  { vault }: ProcedureEngineContext,
  tx: Tx,
  requestedBy: string,
  { binding, secrets }: BoundProcedure,
): Promise<{ runId: string } | undefined> {
  await takeAdvisoryLock(tx, `runs of ${requestedBy}`);
  const unconfirmed = await tx.db
    .select({ binding: procedureRuns.binding, sealedSecrets: procedureRuns.sealedSecrets })
    .from(runs)
    .innerJoin(procedureRuns, eq(procedureRuns.runId, runs.id))
    .where(
      and(
        eq(runs.status, 'waiting'),
        sql`${runs.question} ->> 'id' = '1'`,
        eq(runs.requestedBy, requestedBy),
        eq(runs.procedure, binding.skill.name),
        gt(runs.startedAt, getDuplicateWriteWindowStart(tx.now)),
      ),
    );
  const wanted = serializeBinding(binding);
  const earlier = unconfirmed.find(
    (run) =>
      serializeBinding(run.binding) === wanted && isDeepStrictEqual(vault.decrypt(run.sealedSecrets ?? ''), secrets),
  );
  return earlier && { runId: earlier.binding.runId };
}
