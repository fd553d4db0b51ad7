// The journalled engine. It runs whatever has an approval, and knows actions only as the `Step` of step.ts.
import { type Job, type Lifetime, messageOf, SECOND } from '@dod/runtime';
import { claimRun, owedRuns } from './claim.ts';
import { drive } from './drive.ts';
import { renewLeases } from './leases.ts';
import type { Engine } from './run.ts';

/** Waking the job makes it look for owed runs at once. */
export function startEngine(engine: Engine, lifetime: Lifetime): Job {
  const holders = new Map<string, string>();

  return lifetime.every('runs', SECOND, async () => {
    if (holders.size > 0) await engine.store.transaction((tx) => renewLeases(tx, [...holders.values()]));
    for (const approval of await owedRuns(engine)) {
      if (holders.has(approval.planId)) continue;
      // One plan that cannot be read must not hold up the others.
      const claim = await claimRun(engine, approval).catch((error: unknown) =>
        engine.log.warn({ incident: approval.incidentId, reason: messageOf(error) }, 'could not claim a run'),
      );
      if (!claim) continue;
      holders.set(approval.planId, claim.holder);
      lifetime.spawn('run', () => drive(engine, claim).finally(() => holders.delete(approval.planId)));
    }
  });
}
