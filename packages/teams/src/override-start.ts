// The start of an override as a person names it, read on the team's clock.
import { Refusal, text } from '@dod/runtime';
import { DateTime } from 'luxon';

export type NamedStart =
  | { afterMs: number }
  /** Without a day, it is the next time that the clock reads so. Monday is weekday 1. */
  | { hour: number; minute: number; day?: { date: string } | { daysAhead: number } | { weekday: number } };

export function resolveNamedStart(start: NamedStart, zone: string, now: Date): Date {
  if ('afterMs' in start) return new Date(now.getTime() + start.afterMs);
  const { hour, minute, day } = start;
  const today = DateTime.fromJSDate(now, { zone });
  const daysAhead = (days: number): DateTime => today.plus({ days }).set({ hour, minute, second: 0, millisecond: 0 });
  const upcoming = (days: number, orElse: number): DateTime => daysAhead(daysAhead(days) > today ? days : orElse);
  let time: DateTime;
  if (!day) time = upcoming(0, 1);
  else if ('date' in day) time = DateTime.fromISO(day.date, { zone }).set({ hour, minute });
  else if ('daysAhead' in day) time = daysAhead(day.daysAhead);
  else time = upcoming((day.weekday - today.weekday + 7) % 7, 7);
  if (!time.isValid || time < today.startOf('minute')) {
    const reading = formatZonedTime(now, zone);
    throw new Refusal(
      'invalid',
      text(
        `The start must be a real date, and not in the past. For this team it is now ${reading}.`,
        `开始时间必须是有效日期，且不能早于当前时间。该团队的当前时间是 ${reading}。`,
      ),
    );
  }
  return time.toJSDate();
}

/** Such as `2027-03-01 18:00 (Asia/Singapore)`. */
export function formatZonedTime(time: Date, zone: string): string {
  return DateTime.fromJSDate(time, { zone }).setLocale('en').toFormat('yyyy-MM-dd HH:mm (z)');
}
