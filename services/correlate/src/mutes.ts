// Silences and maintenance windows, as one thing: something that mutes some alerts until some time.
import { compileMatchers, parseMatcher } from '@dod/alerts';
import type { Config, MaintenanceWindow } from '@dod/config';
import { prepareQuery, type Silence, silences, type Tx } from '@dod/store';
import { findPeriodEnd } from '@dod/teams';
import { sql } from 'drizzle-orm';
import type { AlertRow } from './alert-status.ts';

export type MuteTarget = Pick<AlertRow, 'labels' | 'groupKey' | 'incidentId'>;

/** A value of a label, or of one of the alert's own fields. */
export type MuteIndexKey = { label: string; value: string } | { field: 'groupKey' | 'incidentId'; value: string };

export interface Mute {
  id: string;
  until: Date;
  /** If any keys are given, the mute covers only alerts that have one of them. */
  indexKeys: MuteIndexKey[];
  covers(alert: MuteTarget): boolean;
}

function getIndexKeys({ matchers, groupKey, incidentId }: Silence): MuteIndexKey[] {
  if (incidentId !== null) {
    return [
      { field: 'incidentId', value: incidentId },
      { field: 'groupKey', value: groupKey ?? '' },
    ];
  }
  const equal = matchers.map(parseMatcher).findLast(({ operator }) => operator === '=');
  return equal ? [{ label: equal.name, value: equal.value }] : [];
}

export function silenceToMute(silence: Silence): Mute {
  const { id, endsAt, matchers, groupKey, incidentId } = silence;
  const matches = compileMatchers(matchers);
  return {
    id,
    until: endsAt,
    indexKeys: getIndexKeys(silence),
    covers: (alert) =>
      (incidentId === null || alert.groupKey === groupKey || alert.incidentId === incidentId) && matches(alert.labels),
  };
}

function windowToMutes(config: Config, window: MaintenanceWindow, now: Date): Mute[] {
  const { name, matchers, starts_at: start = -Infinity, ends_at: end = Infinity, weekly } = window;
  const weeklyEnd = weekly ? findPeriodEnd(weekly, config.time_zone ?? 'system', now)?.getTime() : Infinity;
  const until = Math.min(end, weeklyEnd ?? -Infinity);
  if (now.getTime() < start || now.getTime() >= until || until === Infinity) return [];
  const matches = compileMatchers(matchers);
  return [{ id: `window:${name}`, until: new Date(until), indexKeys: [], covers: ({ labels }) => matches(labels) }];
}

const readActive = prepareQuery((db) => {
  const now = sql.placeholder('now');
  return db.select().from(silences).where(sql`starts_at <= ${now} and ends_at > ${now}`).orderBy(silences.id);
});

export type ReadMutes = (at: Pick<Tx, 'db' | 'config' | 'now'>) => Promise<Mute[]>;

/** Gives those in force, the longest-lasting first. A silence's patterns are compiled once, and not for each batch. */
export function createMuteReader(): ReadMutes {
  let known = new Map<string, Mute>();
  return async ({ db, config, now }) => {
    const active = await readActive(db, { now });
    const entryOf = (silence: Silence): [string, Mute] => {
      const key = `${silence.id} ${silence.endsAt.getTime()}`;
      return [key, known.get(key) ?? silenceToMute(silence)];
    };
    known = new Map(active.map(entryOf));
    const windows = config.maintenance_windows.flatMap((window) => windowToMutes(config, window, now));
    return [...known.values(), ...windows].sort((one, other) => other.until.getTime() - one.until.getTime());
  };
}
