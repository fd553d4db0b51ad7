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
