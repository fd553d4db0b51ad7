// The journalled engine. It claims whatever run is owed, holds its targets, and drives it until it ends or must ask.
import { type Job, type Lifetime, messageOf, SECOND } from '@dod/runtime';
import { claimRun, owedRuns } from './claim.ts';
import { drive } from './drive.ts';
import { renewLeases } from './leases.ts';
import type { Course, Engine } from './run.ts';

/** Waking the job makes it look for owed runs at once. */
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
