import { index, pgTable, text } from 'drizzle-orm/pg-core';
import { serialId, timestampColumn } from './columns.ts';

/** Puts a person on duty for a while, in place of whoever the team's rota or look-up names. */
export const onCallOverrides = pgTable(
  'on_call_overrides',
  {
    id: serialId(),
    team: text().notNull(),
    level: text().$type<'primary' | 'secondary'>().notNull(),
    email: text().notNull(),
    startsAt: timestampColumn().notNull(),
    endsAt: timestampColumn().notNull(),
    createdBy: text().notNull(),
  },
  (table) => [index('on_call_overrides_by_end').on(table.endsAt)],
);
