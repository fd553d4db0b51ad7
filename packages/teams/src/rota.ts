import type { OnCallRotation, Team } from '@dod/config';
import { DAY_MS, MINUTE_MS } from '@dod/runtime';
import { DateTime } from 'luxon';
import { findWeeklyPeriodEnd, nextTimeInWeeklyPeriod } from './weekly-periods.ts';

export type Rota = NonNullable<Team['rota']>;

/** Shifts of whole days are counted on the local clock, so that the hand-over keeps its hour when the clocks change. */
function readClock({ shift }: OnCallRotation, zone: string, instant: number): number {
  return shift % DAY_MS === 0 ? instant + DateTime.fromMillis(instant, { zone }).offset * MINUTE_MS : instant;
}

function countShifts(rotation: OnCallRotation, zone: string, time: number): number {
  return Math.floor((readClock(rotation, zone, time) - readClock(rotation, zone, rotation.start)) / rotation.shift);
}

function findHandover(rotation: OnCallRotation, zone: string, time: number): number {
  const reading = readClock(rotation, zone, rotation.start) + (countShifts(rotation, zone, time) + 1) * rotation.shift;
  if (rotation.shift % DAY_MS !== 0) return reading;
  return DateTime.fromMillis(reading, { zone: 'utc' }).setZone(zone, { keepLocalTime: true }).toMillis();
}

/** Who a rota puts on duty. A later override wins over an earlier one, and any override over a layer. */
export function findOnCallInRota(rota: Rota, zone: string, at: Date): { email?: string; isOverride: boolean } {
  const time = at.getTime();
  const override = rota.overrides.findLast(({ starts_at, ends_at }) => starts_at <= time && time < ends_at);
  if (override) return { email: override.email, isOverride: true };
  const rotation = rota.layers.find(({ hours }) => findWeeklyPeriodEnd(hours, zone, at)) ?? rota;
  const { members } = rotation;
  return { email: members.at(countShifts(rotation, zone, time) % members.length), isOverride: false };
}

/** Lists times at which the rota may name someone else. The first change after `at` is among them. */
export function listRotaHandoverTimes(rota: Rota, zone: string, at: Date): number[] {
  return [
    ...[rota, ...rota.layers].map((rotation) => findHandover(rotation, zone, at.getTime())),
    ...rota.layers.map(({ hours }) =>
      (findWeeklyPeriodEnd(hours, zone, at) ?? nextTimeInWeeklyPeriod(hours, zone, at)).getTime(),
    ),
    ...rota.overrides.flatMap(({ starts_at, ends_at }) => [starts_at, ends_at]),
  ];
}
