import type { WeeklyPeriod } from '@dod/config';
import { DAY_MS } from '@dod/runtime';
import { DateTime } from 'luxon';

const WEEKDAYS = ['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'] as const;

interface Span {
  start: number;
  end: number;
}

function atTimeOfDay(day: DateTime, time: string): DateTime {
  const [hour = 0, minute = 0] = time.split(':').map(Number);
  return hour === 24 ? day.plus({ days: 1 }) : day.set({ hour, minute });
}

function spansAround(period: WeeklyPeriod, zone: string, time: number): Span[] {
  const today = DateTime.fromMillis(time, { zone }).startOf('day');
  return Array.from({ length: 11 }, (_, index) => today.plus({ days: index - 1 }))
    .filter((day) => period.days.some((name) => name === WEEKDAYS[day.weekday - 1]))
    .map((day) => {
      const start = atTimeOfDay(day, period.from);
      const end = atTimeOfDay(day, period.to);
      return { start: start.toMillis(), end: (end > start ? end : end.plus({ days: 1 })).toMillis() };
    });
}

// Zone arithmetic costs about a millisecond and every incident of a storm asks for it, so it is done once a day.
const known = new WeakMap<WeeklyPeriod, Map<string, Span[]>>();

/** The span of the period that holds `time`, or else the next one. */
function spanFrom(period: WeeklyPeriod, defaultZone: string, time: number): Span {
  const zone = period.time_zone ?? defaultZone;
  const day = Math.floor(time / DAY_MS);
  const byDay = known.get(period) ?? new Map<string, Span[]>();
  const key = `${zone} ${day}`;
  const spans = byDay.get(key) ?? spansAround(period, zone, day * DAY_MS);
  if (byDay.size > 100) byDay.clear();
  known.set(period, byDay.set(key, spans));
  return spans.find(({ end }) => end > time) ?? { start: time, end: time };
}

/** The first moment, at or after `at`, that lies within the period. */
export function nextTimeInWeeklyPeriod(period: WeeklyPeriod, defaultZone: string, at: Date): Date {
  return new Date(Math.max(spanFrom(period, defaultZone, at.getTime()).start, at.getTime()));
}

/** When the span of the period that holds `at` ends, or undefined if `at` lies outside the period. */
export function findWeeklyPeriodEnd(period: WeeklyPeriod, defaultZone: string, at: Date): Date | undefined {
  const { start, end } = spanFrom(period, defaultZone, at.getTime());
  return start <= at.getTime() ? new Date(end) : undefined;
}
