import type { Config, MaintenanceWindow } from '@dod/config';
import { findWeeklyPeriodEnd } from './weekly-periods.ts';

/** When a window that is in force ends. Undefined if it is not in force. */
export function findActiveMaintenanceEnd(config: Config, window: MaintenanceWindow, now: Date): Date | undefined {
  const { starts_at: start = -Infinity, ends_at: end = Infinity, weekly } = window;
  const weeklyEnd = weekly ? findWeeklyPeriodEnd(weekly, config.time_zone ?? 'system', now)?.getTime() : Infinity;
  const until = Math.min(end, weeklyEnd ?? -Infinity);
  return now.getTime() < start || now.getTime() >= until || until === Infinity ? undefined : new Date(until);
}
