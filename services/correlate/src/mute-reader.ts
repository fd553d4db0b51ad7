import { withClusterLabel } from '@dod/alerts';
import { findClusterConfig } from '@dod/config';
import { prepareQuery, silences, type Tx } from '@dod/store';
import { sql } from 'drizzle-orm';
import type { AlertRow } from './alert-notices.ts';
import { MuteIndex } from './mute-index.ts';
import { type Mute, type MuteMatchFields, maintenanceWindowToMutes, silenceToMute } from './mutes.ts';

export interface ActiveMutes {
  find(alert: MuteMatchFields & Pick<AlertRow, 'cluster'>): Mute | undefined;
  get(id: string): Mute | undefined;
  /** Forgets the silences that have ended. Returns a text that changes whenever any mute has begun or ended. */
  sweep(): { version: string; isEmpty: boolean };
}

export type MuteReader = (at: Pick<Tx, 'db' | 'config' | 'now'>) => Promise<ActiveMutes>;

/** The first read leaves out the silences that have ended, except for the latest, which says where to go on from. */
const readChanged = prepareQuery((db) =>
  db
    .select()
    .from(silences)
    .where(sql`revision > ${sql.placeholder('revision')} and (${sql.placeholder('revision')} > 0
      or ends_at > ${sql.placeholder('now')} or revision = (select max(revision) from silences))`)
    .orderBy(silences.revision),
);

/** Keeps the silences in memory, and reads only those that have changed since. Revisions commit in their order. */
export function createMuteReader(): MuteReader {
  const index = new MuteIndex();
  let revision = 0;
  let ended = 0;

  return async ({ db, config, now }) => {
    for (const silence of await readChanged(db, { revision, now })) {
      // Another call may have read further while this one waited.
      if (silence.revision <= revision) continue;
      revision = silence.revision;
      if (silence.endsAt > now || index.get(silence.id)) index.set(silenceToMute(silence));
    }
    const windows = config.maintenance_windows.flatMap((window) => maintenanceWindowToMutes(config, window, now));
    const defaultCluster = findClusterConfig(config, '')?.name ?? '';
    return {
      get: (id) => index.get(id),
      find(alert) {
        if (index.size + windows.length === 0) return undefined;
        const { name, severity, groupKey, incidentId } = alert;
        const labels = withClusterLabel(alert.labels, alert.cluster || defaultCluster);
        return index.find({ name, severity, labels, groupKey, incidentId }, now, windows);
      },
      sweep() {
        for (const { id } of index.mutes.filter(({ until }) => until <= now)) {
          index.delete(id);
          ended++;
        }
        const begun = index.mutes.filter(({ from }) => from <= now).length;
        const version = [revision, ended, begun, ...windows.map(({ id, until }) => `${id} ${until.getTime()}`)].join();
        return { version, isEmpty: begun + windows.length === 0 };
      },
    };
  };
}
