import { findActiveMaintenanceEnd } from '@dod/teams';
import * as z from 'zod';
import { defineRoute } from '../http/route.ts';
import { timeSchema } from '../schemas/common.ts';

export const maintenanceWindowSchema = z.object({
  name: z.string(),
  matchers: z.array(z.string()),
  startsAt: timeSchema.nullable(),
  endsAt: timeSchema.nullable(),
  weekly: z.object({ days: z.array(z.string()), from: z.string(), to: z.string(), timeZone: z.string() }).nullable(),
  activeUntil: timeSchema.nullable().describe('Null unless it is in force now'),
});

const toDate = (time: number | undefined): Date | null => (time === undefined ? null : new Date(time));

export const maintenanceWindowRoutes = [
  defineRoute('get', '/maintenance-windows', {
    name: 'listMaintenanceWindows',
    summary: 'The maintenance windows of the configuration',
    role: 'viewer',
    result: z.object({ items: z.array(maintenanceWindowSchema) }),
    async handle(_input, { config, clock }) {
      const zone = config.time_zone ?? new Intl.DateTimeFormat().resolvedOptions().timeZone;
      const items = config.maintenance_windows.map((window) => {
        const { name, matchers, starts_at, ends_at, weekly } = window;
        return {
          name,
          matchers,
          startsAt: toDate(starts_at),
          endsAt: toDate(ends_at),
          weekly: weekly
            ? { days: weekly.days, from: weekly.from, to: weekly.to, timeZone: weekly.time_zone ?? zone }
            : null,
          activeUntil: findActiveMaintenanceEnd(config, window, clock()) ?? null,
        };
      });
      return { items };
    },
  }),
];
