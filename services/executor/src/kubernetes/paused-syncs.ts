// A paused Application gets no releases, and is easily forgotten. So it becomes an alert until its sync is back.
import { ownNotice } from '@dod/alerts';
import { alertReceived } from '@dod/events';
import { type Clock, HOUR, MINUTE, messageOf } from '@dod/runtime';
import { type PausedSync, pausedSyncs, type Store, type Tx } from '@dod/store';
import type { Logger } from '@dod/telemetry';
import { and, eq, type SQL } from 'drizzle-orm';
import type { Step } from '../engine/step.ts';
import type { Api } from './api.ts';
import { type Application, PAUSED_POLICY, syncsByItself } from './argo.ts';
import { objectPath } from './objects.ts';

const REMIND_EVERY = HOUR;
/** The row comes before the write, which may still be on its way. */
const SETTLED = 5 * MINUTE;

interface Watch {
  store: Store;
  clock: Clock;
  log: Logger;
}

const isRow = ({ cluster, namespace, name }: PausedSync): SQL | undefined =>
  and(eq(pausedSyncs.cluster, cluster), eq(pausedSyncs.namespace, namespace), eq(pausedSyncs.name, name));

/** The step, which first notes a pause, so that no crash can leave one unwatched. */
export function watched({ store, clock }: Watch, cluster: string, step: Step): Step {
  if (step.action.type !== 'pause_sync') return step;
  const { namespace, name } = step.action.target;
  const target = [pausedSyncs.cluster, pausedSyncs.namespace, pausedSyncs.name];
  return {
    ...step,
    async prepare() {
      const set = { pausedAt: clock() };
      await store.query((db) =>
        db
          .insert(pausedSyncs)
          .values({ cluster, namespace, name, ...set })
          .onConflictDoUpdate({ target, set }),
      );
      return step.prepare();
    },
  };
}

function announce(tx: Tx, row: PausedSync, status: 'firing' | 'resolved'): void {
  const { cluster, namespace, name, destination, pausedAt } = row;
  const labels = {
    application: name,
    application_namespace: namespace,
    ...(cluster && { cluster }),
    ...(destination && { namespace: destination }),
  };
  const resume = `dod run resume-sync --set NAMESPACE=${namespace} --set APPLICATION=${name}${cluster && ` --set CLUSTER=${cluster}`}`;
  const summary = `The sync of the Argo CD application ${name} is still paused, so nothing is released. Put the fix in Git first, then: ${resume}`;
  const warning = { name: 'ArgoCDSyncPaused', id: `${namespace}-${name}`, cluster, labels, summary, since: pausedAt };
  tx.emit(alertReceived, 'normal', ownNotice(warning, status, tx.now));
}

async function review({ store, log }: Watch, api: Api, seen: PausedSync): Promise<void> {
  // What cannot be read counts as still paused.
  const live = await api.get<Application>(objectPath({ kind: 'Application', ...seen })).catch((error: unknown) => {
    log.warn({ application: seen.name, reason: messageOf(error) }, 'could not look at a paused sync');
    return null;
  });
  const isPaused = live === null || (live?.metadata.annotations?.[PAUSED_POLICY] && !syncsByItself(live));
  await store.transaction(async (tx) => {
    const [row] = await tx.db.select().from(pausedSyncs).where(isRow(seen)).for('update', { skipLocked: true });
    if (!row) return;
    const since = (time: Date): number => tx.now.getTime() - time.getTime();
    if (!isPaused && since(row.pausedAt) >= SETTLED) {
      await tx.db.delete(pausedSyncs).where(isRow(row));
      if (row.remindedAt) announce(tx, row, 'resolved');
    } else if (isPaused && since(row.remindedAt ?? row.pausedAt) >= REMIND_EVERY) {
      const set = { remindedAt: tx.now, destination: live?.spec.destination?.namespace ?? row.destination };
      await tx.db.update(pausedSyncs).set(set).where(isRow(row));
      announce(tx, { ...row, ...set }, 'firing');
    }
  });
}

/** Gives the job, which looks once a minute by the clock, however often it is called. */
export function pausedSyncReminder(watch: Watch, apiOf: (cluster: string) => Api): () => Promise<void> {
  let lookedAt = 0;
  return async () => {
    if (watch.clock().getTime() - lookedAt < MINUTE) return;
    lookedAt = watch.clock().getTime();
    const rows = await watch.store.query((db) => db.select().from(pausedSyncs));
    await Promise.all(rows.map((row) => review(watch, apiOf(row.cluster), row)));
  };
}
