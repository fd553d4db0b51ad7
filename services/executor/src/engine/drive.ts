// One run, for as long as this copy holds it. All progress is in the journal, so after a setback it begins again.
import { setTimeout as sleep } from 'node:timers/promises';
import { handOverLeases, LeaseLost } from './leases.ts';
import { type Course, type Engine, type Hold, POLL_MS } from './run.ts';

/** Whatever this throws, such as an outage of Postgres, leaves the run to be claimed again when its lease runs out. */
export async function drive({ signal, store, log }: Engine, hold: Hold, course: Course): Promise<void> {
  try {
    while (!(await course.attempt(hold))) await sleep(POLL_MS, undefined, { signal });
  } catch (error) {
    if (signal.aborted) await store.transaction((tx) => handOverLeases(tx, hold.holder));
    else if (error instanceof LeaseLost) log.warn({ incident: hold.incidentId, run: hold.runId }, error.message);
    else throw error;
  }
}
