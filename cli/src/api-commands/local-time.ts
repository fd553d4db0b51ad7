import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '@dod/runtime';
import { translate } from '../language.ts';

/** The local date and time, such as 2027-03-01 22:00:00. */
export function formatLocalTime(time: string): string {
  const date = new Date(time);
  return new Date(date.getTime() - date.getTimezoneOffset() * MINUTE_MS).toISOString().slice(0, 19).replace('T', ' ');
}

/** How long ago, in one unit. */
export function formatAge(time: string): string {
  const elapsed = Date.now() - Date.parse(time);
  const [unit, length] = Object.entries({ d: DAY_MS, h: HOUR_MS, m: MINUTE_MS }).find(
    ([, ms]) => elapsed >= 2 * ms,
  ) ?? ['s', SECOND_MS];
  return `${Math.max(0, Math.floor(elapsed / length))}${unit}`;
}

/** Reads a local time as `formatLocalTime` prints it, with or without seconds. A time with its zone is left as it is. */
export function parseLocalTime(given: string): string {
  const [, day, time] = /^(\d{4}-\d\d-\d\d)[ T](\d\d:\d\d(?::\d\d)?)$/.exec(given.trim()) ?? [];
  if (!day) {
    if (/^\d{4}-.*T.*(?:Z|[+-]\d\d:\d\d)$/.test(given)) return given;
    throw new Error(
      translate(
        `"${given}" is not a date and time. Write "2027-03-01 18:00", in local time.`,
        `"${given}" 不是日期和时间。请按本地时间写成 "2027-03-01 18:00"。`,
      ),
    );
  }
  const instant = new Date(`${day}T${time}`).toJSON();
  // A day that does not exist, such as 30 February, would otherwise become one of the next month.
  if (instant && formatLocalTime(instant).startsWith(day)) return instant;
  throw new Error(translate(`The calendar has no ${given.trim()}.`, `日历上没有 ${given.trim()}。`));
}
