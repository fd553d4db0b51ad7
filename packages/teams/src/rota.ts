import type { Rotation, Team } from '@dod/config';
import { DAY, MINUTE } from '@dod/runtime';
import { DateTime } from 'luxon';
import { findPeriodEnd } from './weekly-periods.ts';

function memberAt({ members, start, shift }: Rotation, zone: string, time: number): string | undefined {
  // Shifts of whole days are counted on the local clock, so that the hand-over keeps its hour when the clocks change.
  const read = (instant: number): number =>
    shift % DAY === 0 ? instant + DateTime.fromMillis(instant, { zone }).offset * MINUTE : instant;
  return members.at(Math.floor((read(time) - read(start)) / shift) % members.length);
}

/** Who the team's rota puts on duty. A later override wins over an earlier one, and any override over a layer. */
export function findOnCallInRota(team: Team | undefined, at: Date, defaultZone = 'system'): string | undefined {
  if (!team?.rota) return undefined;
  const { rota, time_zone: zone = defaultZone } = team;
  const time = at.getTime();
  const override = rota.overrides.findLast(({ starts_at, ends_at }) => starts_at <= time && time < ends_at);
  return (
    override?.email ?? memberAt(rota.layers.find(({ hours }) => findPeriodEnd(hours, zone, at)) ?? rota, zone, time)
  );
}
