// Claims pending runs, leases their targets, and executes each until it ends or has to wait for a person.

import { setTimeout as sleep } from 'node:timers/promises';
import { type Job, type Lifetime, messageOf, SECOND } from '@dod/runtime';
import { claimRun, owedRuns } from './claim.ts';
import { handOverLeases, LeaseLost, renewLeases } from './leases.ts';
import { type Course, type Engine, type Hold, POLL_MS } from './run.ts';

/** All progress is in the journal, so after an error the run is simply claimed again when its lease expires. */
export async function drive({ signal, store, log }: Engine, hold: Hold, course: Course): Promise<void> {
  try {
    while (!(await course.attempt(hold))) await sleep(POLL_MS, undefined, { signal });
  } catch (error) {
    if (signal.aborted) await store.transaction((tx) => handOverLeases(tx, hold.holder));
    else if (error instanceof LeaseLost) log.warn({ incident: hold.incidentId, run: hold.runId }, error.message);
    else throw error;
  }
}

/** Waking the returned job makes it look for pending runs at once. */
export function startEngine(
  engine: Engine,
  lifetime: Lifetime,
  courseOf: (runId: string) => Promise<Course | undefined>,
): Job {
  const holders = new Map<string, string>();

  async function begin(runId: string): Promise<void> {
    const course = await courseOf(runId);
    const hold = course && (await claimRun(engine, runId, course));
    if (!course || !hold) return;
    holders.set(runId, hold.holder);
    lifetime.spawn('run', async () => {
      await drive(engine, hold, course).finally(() => holders.delete(runId));
      job.wake();
    });
  }

  lifetime.every('leases', SECOND, async () => {
    if (holders.size > 0) await engine.store.transaction((tx) => renewLeases(tx, [...holders.values()]));
  });
  const job = lifetime.every('runs', SECOND, async () => {
    for (const runId of await owedRuns(engine)) {
      if (holders.has(runId)) continue;
      // One run that cannot be read must not hold up the others.
      await begin(runId).catch((error: unknown) =>
        engine.log.warn({ run: runId, reason: messageOf(error) }, 'could not claim a run'),
      );
    }
  });
  return job;
}
