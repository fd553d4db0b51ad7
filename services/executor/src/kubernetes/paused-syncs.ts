// A paused Application gets no releases, and is easily forgotten. So it becomes an alert until its sync is back.
import { ownNotice } from '@dod/alerts';
import { alertReceived } from '@dod/events';
import { HOUR, MINUTE, messageOf } from '@dod/runtime';
import { type PausedSync, pausedSyncs, type Tx } from '@dod/store';
import { and, eq, type SQL } from 'drizzle-orm';
import type { Dependencies } from '../dependencies.ts';
import type { Step } from '../engine/step.ts';
import type { Api } from './api.ts';
import { type Application, PAUSED_POLICY, syncsByItself } from './argo.ts';
import { objectPath } from './objects.ts';

const REMIND_EVERY = HOUR;
/** The row is stored before the write is sent, so a new row is kept this long even if the sync looks active. */
const SETTLED = 5 * MINUTE;

type Watch = Pick<Dependencies, 'store' | 'clock' | 'log'>;

const isRow = ({ cluster, namespace, name }: PausedSync): SQL | undefined =>
  and(eq(pausedSyncs.cluster, cluster), eq(pausedSyncs.namespace, namespace), eq(pausedSyncs.name, name));

/** Wraps a `pause_sync` step so that the pause is recorded before it is made, and no crash can lose track of it. */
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

/** Returns a job that checks the paused syncs at most once a minute, however often it is called. */
export function pausedSyncReminder(watch: Watch, apiOf: (cluster: string) => Api): () => Promise<void> {
  let lookedAt = 0;
  return async () => {
    if (watch.clock().getTime() - lookedAt < MINUTE) return;
    lookedAt = watch.clock().getTime();
    const rows = await watch.store.query((db) => db.select().from(pausedSyncs));
    await Promise.all(rows.map((row) => review(watch, apiOf(row.cluster), row)));
  };
}
