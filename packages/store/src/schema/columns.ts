import { bigint, timestamp } from 'drizzle-orm/pg-core';

export const timestampColumn = () => timestamp({ withTimezone: true, precision: 3 });
export const serialId = () => bigint({ mode: 'number' }).primaryKey().generatedAlwaysAsIdentity();
