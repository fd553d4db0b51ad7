// A paused Application gets no releases, and is easily forgotten. So it becomes an alert until its sync is back.
import { createInternalAlert } from '@dod/alerts';
import { alertReceivedTask } from '@dod/events';
import { errorMessage, HOUR_MS, MINUTE_MS } from '@dod/runtime';
import { type PausedSync, pausedSyncs, type Tx } from '@dod/store';
import { and, eq, type SQL } from 'drizzle-orm';
import type { Dependencies } from '../dependencies.ts';
import type { ActionStep } from '../engine/action-step.ts';
import { type ArgoApplication, hasAutomatedSync, PAUSED_SYNC_POLICY_ANNOTATION } from './argo-cd-applications.ts';
import type { KubernetesClient } from './client.ts';
import { objectApiPath } from './objects.ts';

const REMIND_EVERY = HOUR_MS;
/** The row is stored before the write is sent, so a new row is kept this long even if the sync looks active. */
const SETTLED = 5 * MINUTE_MS;

type Context = Pick<Dependencies, 'store' | 'clock' | 'log'>;

const isRow = ({ cluster, namespace, name }: PausedSync): SQL | undefined =>
  and(eq(pausedSyncs.cluster, cluster), eq(pausedSyncs.namespace, namespace), eq(pausedSyncs.name, name));

/** Wraps a `pause_sync` step so that the pause is recorded before it is made, and no crash can lose track of it. */
export function trackPausedSync({ store, clock }: Context, cluster: string, step: ActionStep): ActionStep {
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

function emitAlert(tx: Tx, row: PausedSync, status: 'firing' | 'resolved'): void {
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
  tx.emit(alertReceivedTask, 'normal', createInternalAlert(warning, status, tx.now));
}

async function checkPausedSync({ store, log }: Context, api: KubernetesClient, seen: PausedSync): Promise<void> {
  // What cannot be read counts as still paused.
  const live = await api
    .get<ArgoApplication>(objectApiPath({ kind: 'Application', ...seen }))
    .catch((error: unknown) => {
      log.warn({ application: seen.name, reason: errorMessage(error) }, 'could not look at a paused sync');
      return null;
    });
  const isPaused =
    live === null || (live?.metadata.annotations?.[PAUSED_SYNC_POLICY_ANNOTATION] && !hasAutomatedSync(live));
  await store.transaction(async (tx) => {
    const [row] = await tx.db.select().from(pausedSyncs).where(isRow(seen)).for('update', { skipLocked: true });
    if (!row) return;
    const since = (time: Date): number => tx.now.getTime() - time.getTime();
    if (!isPaused && since(row.pausedAt) >= SETTLED) {
      await tx.db.delete(pausedSyncs).where(isRow(row));
      if (row.remindedAt) emitAlert(tx, row, 'resolved');
    } else if (isPaused && since(row.remindedAt ?? row.pausedAt) >= REMIND_EVERY) {
      const set = { remindedAt: tx.now, destination: live?.spec.destination?.namespace ?? row.destination };
      await tx.db.update(pausedSyncs).set(set).where(isRow(row));
      emitAlert(tx, { ...row, ...set }, 'firing');
    }
  });
}

/** Returns a job that checks the paused syncs at most once a minute, however often it is called. */
export function createPausedSyncReminder(
  context: Context,
  getClient: (cluster: string) => KubernetesClient,
): () => Promise<void> {
  let lookedAt = 0;
  return async () => {
    if (context.clock().getTime() - lookedAt < MINUTE_MS) return;
    lookedAt = context.clock().getTime();
    const rows = await context.store.query((db) => db.select().from(pausedSyncs));
    await Promise.all(rows.map((row) => checkPausedSync(context, getClient(row.cluster), row)));
  };
}
