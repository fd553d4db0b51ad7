// Silences and maintenance windows, as one thing: something that mutes some alerts until some time.
import { compileMatchers, isMoreSevere, listMatcherRequiredSubstrings, parseMatcher } from '@dod/alerts';
import type { Config, MaintenanceWindow } from '@dod/config';
import type { Silence } from '@dod/store';
import { findActiveMaintenanceEnd } from '@dod/teams';
import type { AlertRow } from './alert-notices.ts';

export type MuteMatchFields = Pick<AlertRow, 'name' | 'severity' | 'labels' | 'groupKey' | 'incidentId'>;

export interface Mute {
  id: string;
  from: Date;
  until: Date;
  /** If set, the mute covers only alerts of this incident or its group. */
  incident?: { id: string; groupKey: string } | undefined;
  /** In an alert that the mute covers, each of these labels contains one of its texts. */
  required: { label: string; texts: string[] }[];
  covers(alert: MuteMatchFields): boolean;
}

export type SilenceScope = Pick<
  Silence,
  'id' | 'startsAt' | 'endsAt' | 'matchers' | 'groupKey' | 'incidentId' | 'alertKinds'
>;

export function silenceToMute({
  id,
  startsAt,
  endsAt,
  matchers,
  groupKey,
  incidentId,
  alertKinds,
}: SilenceScope): Mute {
  const isLikeItsAlerts = (alert: MuteMatchFields): boolean =>
    (alert.groupKey === groupKey || alert.incidentId === incidentId) &&
    (alertKinds ?? []).some(({ name, severity }) => name === alert.name && !isMoreSevere(alert.severity, severity));
  return {
    id,
    from: startsAt,
    until: endsAt,
    incident: incidentId === null ? undefined : { id: incidentId, groupKey: groupKey ?? '' },
    required: matchers
      .map(parseMatcher)
      .map((matcher) => ({ label: matcher.name, texts: listMatcherRequiredSubstrings(matcher) }))
      .filter(({ texts }) => texts.length > 0),
    covers: (alert) => (incidentId === null || isLikeItsAlerts(alert)) && compileMatchers(matchers)(alert.labels),
  };
}

export function maintenanceWindowToMutes(config: Config, window: MaintenanceWindow, now: Date): Mute[] {
  const { name, matchers } = window;
  const until = findActiveMaintenanceEnd(config, window, now);
  if (!until) return [];
  const matches = compileMatchers(matchers);
  return [{ id: `window:${name}`, from: now, until, required: [], covers: ({ labels }) => matches(labels) }];
}
