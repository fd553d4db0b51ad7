import type { Config, Team } from '@dod/config';
import {
  findOverrideAt,
  getRota,
  type OnCallLevel,
  type OnCallOverride,
  selectTeamOnCallOverrides,
} from './on-call-overrides.ts';
import { findOnCallInRota, listRotaHandoverTimes } from './rota.ts';

export interface Shift {
  email: string;
  startsAt: Date;
  /** Null when the shift does not end within the time that was looked at. */
  endsAt: Date | null;
  isOverride: boolean;
}

/** This bounds the work for a rota whose shifts are very short. */
const MAX_CHANGES = 500;

/** Lists the shifts that begin before `until`, by the rota and the overrides. The first is cut to start at `from`. */
export function listShifts(
  config: Config,
  team: Team,
  level: OnCallLevel,
  allOverrides: OnCallOverride[],
  { from, until }: { from: Date; until: Date },
): Shift[] {
  const rota = getRota(team, level);
  const zone = team.time_zone ?? config.time_zone ?? 'system';
  const overrides = selectTeamOnCallOverrides(config, team, level, allOverrides);
  const edges = overrides.flatMap(({ startsAt, endsAt }) => [startsAt.getTime(), endsAt.getTime()]);
  const shifts: Shift[] = [];
  let open: Shift | undefined;
  let at = from;
  for (let count = 0; count < MAX_CHANGES; count++) {
    const override = findOverrideAt(overrides, at);
    const { email, isOverride = false } = override
      ? { email: override.email, isOverride: true }
      : { ...(rota && findOnCallInRota(rota, zone, at)) };
    if (email !== open?.email || (open && isOverride !== open.isOverride)) {
      if (open) open.endsAt = at;
      open = email === undefined || at >= until ? undefined : { email, startsAt: at, endsAt: null, isOverride };
      if (open) shifts.push(open);
    }
    const time = at.getTime();
    const next = Math.min(
      ...[...edges, ...(rota ? listRotaHandoverTimes(rota, zone, at) : [])].filter((one) => one > time),
    );
    if (at >= until || next === Infinity) break;
    at = new Date(next);
  }
  return shifts;
}
