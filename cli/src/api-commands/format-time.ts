import { DAY, HOUR, MINUTE, SECOND } from '@dod/runtime';

/** The local date and time, such as 2027-03-01 22:00:00. */
export function formatLocalTime(time: string): string {
  const date = new Date(time);
  return new Date(date.getTime() - date.getTimezoneOffset() * MINUTE).toISOString().slice(0, 19).replace('T', ' ');
}

/** How long ago, in one unit. */
export function formatAge(time: string): string {
  const elapsed = Date.now() - Date.parse(time);
  const [unit, length] = Object.entries({ d: DAY, h: HOUR, m: MINUTE }).find(([, ms]) => elapsed >= 2 * ms) ?? [
    's',
    SECOND,
  ];
  return `${Math.max(0, Math.floor(elapsed / length))}${unit}`;
}

/** Reads a local time as `formatLocalTime` prints it, with or without seconds. Any other text is left for the API to judge. */
export function parseLocalTime(given: string): string {
  const [, day, time] = /^(\d{4}-\d\d-\d\d)[ T](\d\d:\d\d(?::\d\d)?)$/.exec(given.trim()) ?? [];
  const instant = day && new Date(`${day}T${time}`).toJSON();
  // A day that does not exist, such as 30 February, would otherwise become one of the next month.
  return instant && formatLocalTime(instant).startsWith(day) ? instant : given;
}
