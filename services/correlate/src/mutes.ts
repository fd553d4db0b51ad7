// Silences and maintenance windows, as one thing: something that mutes some alerts until some time.
import { compileMatchers } from '@dod/alerts';
import type { Config, MaintenanceWindow } from '@dod/config';
import { prebuilt, type Silence, silences, type Tx } from '@dod/store';
import { periodEnd } from '@dod/teams';
import { sql } from 'drizzle-orm';
import type { AlertRow } from './occurrence.ts';

export type Mutable = Pick<AlertRow, 'labels' | 'groupKey' | 'incidentId'>;

export interface Mute {
  id: string;
  until: Date;
  covers(alert: Mutable): boolean;
}

function fromSilence({ id, endsAt, matchers, groupKey, incidentId }: Silence): Mute {
  const matches = compileMatchers(matchers);
  return {
    id,
    until: endsAt,
    covers: (alert) =>
      (incidentId === null || alert.groupKey === groupKey || alert.incidentId === incidentId) && matches(alert.labels),
  };
}

function fromWindow(config: Config, window: MaintenanceWindow, now: Date): Mute[] {
  const { name, matchers, starts_at: start = -Infinity, ends_at: end = Infinity, weekly } = window;
  const weeklyEnd = weekly ? periodEnd(weekly, config.time_zone ?? 'system', now)?.getTime() : Infinity;
  const until = Math.min(end, weeklyEnd ?? -Infinity);
  if (now.getTime() < start || now.getTime() >= until || until === Infinity) return [];
  const matches = compileMatchers(matchers);
  return [{ id: `window:${name}`, until: new Date(until), covers: ({ labels }) => matches(labels) }];
}

const readActive = prebuilt((db) => {
  const now = sql.placeholder('now');
  return db.select().from(silences).where(sql`starts_at <= ${now} and ends_at > ${now}`).orderBy(silences.id);
});

/** Those in force now, the longest-lasting first. */
export async function activeMutes({ db, config, now }: Pick<Tx, 'db' | 'config' | 'now'>): Promise<Mute[]> {
  const active = await readActive(db, { now });
  const mutes = [
    ...active.map(fromSilence),
    ...config.maintenance_windows.flatMap((window) => fromWindow(config, window, now)),
  ];
  return mutes.sort((one, other) => other.until.getTime() - one.until.getTime());
}

export function muteOf(mutes: Mute[], alert: Mutable): Mute | undefined {
  return mutes.find((mute) => mute.covers(alert));
}
