// Claims pending runs, leases their targets, and executes each until it ends or has to wait for a person.

import { setTimeout as sleep } from 'node:timers/promises';
import { type BackgroundJob, errorMessage, type Lifetime, SECOND_MS } from '@dod/runtime';
import { claimRun, createPendingRunLister } from './claim.ts';
import { handOverLeases, LeaseLostError, renewLeases } from './leases.ts';
import { type EngineContext, HEALTH_POLL_INTERVAL_MS, type RunLease, type RunStrategy } from './types.ts';

/** All progress is in the journal, so after an error the run is simply claimed again when its lease expires. */
export async function executeRun(
  { signal, store, log }: EngineContext,
  lease: RunLease,
  strategy: RunStrategy,
): Promise<void> {
  try {
    while (!(await strategy.attempt(lease))) await sleep(HEALTH_POLL_INTERVAL_MS, undefined, { signal });
  } catch (error) {
    if (signal.aborted) await store.transaction((tx) => handOverLeases(tx, lease.holder));
    else if (error instanceof LeaseLostError) log.warn({ incident: lease.incidentId, run: lease.runId }, error.message);
    else throw error;
  }
}

/**
 * Claims runs until `lifetime` ends, and works on those it has claimed until `processLifetime` does. Waking the returned
 * job makes it look for pending runs at once.
 */
export function startEngine(
  engine: EngineContext,
  { lifetime, processLifetime }: { lifetime: Lifetime; processLifetime: Lifetime },
  loadStrategy: (runId: string) => Promise<RunStrategy | undefined>,
): BackgroundJob {
  const holders = new Map<string, string>();
  const listPendingRuns = createPendingRunLister(engine);
  let isRenewing = false;

  async function renewWhileHeld(): Promise<void> {
    isRenewing = true;
    for (;;) {
      await sleep(SECOND_MS, undefined, { signal: engine.signal });
      if (holders.size === 0) break;
      await engine.store
        .transaction((tx) => renewLeases(tx, [...holders.values()]))
        .catch((error: unknown) => engine.log.warn({ reason: errorMessage(error) }, 'could not renew the leases'));
    }
    isRenewing = false;
  }

  async function begin(runId: string): Promise<void> {
    const strategy = await loadStrategy(runId);
    const lease = strategy && (await claimRun(engine, runId, strategy));
    if (!strategy || !lease) return;
    holders.set(runId, lease.holder);
    if (!isRenewing) processLifetime.spawn('leases', renewWhileHeld);
    processLifetime.spawn('run', async () => {
      await executeRun(engine, lease, strategy).finally(() => holders.delete(runId));
      job.wake();
    });
  }

  const job = lifetime.every('runs', SECOND_MS, async () => {
    for (const runId of await listPendingRuns()) {
      if (holders.has(runId)) continue;
      // One run that cannot be read must not hold up the others.
      await begin(runId).catch((error: unknown) =>
        engine.log.warn({ run: runId, reason: errorMessage(error) }, 'could not claim a run'),
      );
    }
  });
  return job;
}
