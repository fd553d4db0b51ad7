import { setTimeout as sleep } from 'node:timers/promises';
import { procedureConfig } from '@dod/config';
import type { JournalRecord } from '@dod/procedures';
import { runs } from '@dod/store';
import { eq } from 'drizzle-orm';
import { type BackendDispatcher, createBackendDispatcher } from '../backends/index.ts';
import type { RunLease } from '../engine/types.ts';
import type { ProcedureEngineContext } from './context.ts';
import { decryptOrRefuse } from './decrypt.ts';
import type { RunJournal } from './journal.ts';

/** The record at which a run releases its leases: it has ended, or waits for a confirmation. */
export type RunStopRecord = Extract<JournalRecord, { phase: 'asked' | 'ended' }>;

/** What a run needs from the moment it is claimed until it ends or has to wait for a person. */
export interface ActiveProcedureRun {
  context: ProcedureEngineContext;
  lease: RunLease;
  journal: RunJournal;
  backends: BackendDispatcher;
  secrets(): Record<string, string>;
}

const STOP_CHECK_MS = 250;

export function createActiveProcedureRun(
  context: ProcedureEngineContext,
  lease: RunLease,
  journal: RunJournal,
  sealedSecrets: string | null,
): ActiveProcedureRun {
  const { skill, script, language } = journal.state.binding;
  const settings = context.procedures.get(skill.name)?.settings ?? procedureConfig.parse({});
  // The script that was named at the confirmation is the one that runs.
  const backends = createBackendDispatcher(
    { ...settings, script: settings.script ?? script },
    context.redact,
    language,
  );
  const secrets: ActiveProcedureRun['secrets'] = () =>
    sealedSecrets === null ? {} : (decryptOrRefuse(context, sealedSecrets) as Record<string, string>);
  return { context, lease, journal, backends, secrets };
}

/** Sleeps by the service's clock, and returns early if `stop` gives a reason to stop the run. */
export async function sleepUnlessStopped(
  { context }: ActiveProcedureRun,
  ms: number,
  stop?: () => Promise<RunStopRecord | undefined>,
): Promise<RunStopRecord | undefined> {
  const { clock, signal } = context;
  const until = clock().getTime() + ms;
  for (let left = ms; left > 0; left = until - clock().getTime()) {
    await sleep(Math.min(left, STOP_CHECK_MS), undefined, { signal });
    const runStop = await stop?.();
    if (runStop) return runStop;
  }
  return undefined;
}

export async function findWhoCancelled({ store }: ProcedureEngineContext, runId: string): Promise<string | null> {
  const [row] = await store.query((db) => db.select({ by: runs.cancelledBy }).from(runs).where(eq(runs.id, runId)));
  return row?.by ?? null;
}
