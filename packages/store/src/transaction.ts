import type { Config } from '@dod/config';
import type { BusTask, TaskPriority } from '@dod/events';
import type { IncidentUpdateResult } from '@dod/lifecycle';
import type { NodePgDatabase } from 'drizzle-orm/node-postgres';
import type pg from 'pg';
import type { auditLog, Incident } from './schema/index.ts';

export type Db = NodePgDatabase;
export type DbConnection = Db & { $client: pg.ClientBase };

export type AuditEntry = Pick<typeof auditLog.$inferInsert, 'actor' | 'action' | 'incidentId'> &
  Partial<Pick<typeof auditLog.$inferInsert, 'result' | 'details'>>;

/** One transaction. Its rows, state changes, audit entries and messages commit together, or not at all. */
export interface Tx {
  db: DbConnection;
  config: Config;
  /** When the transaction began. Code that has waited for a lock may update it. */
  now: Date;
  /** Sends a task through the outbox. */
  emit<T>(task: BusTask<T>, priority: TaskPriority, item: T): void;
  audit(entry: AuditEntry): void;
  /** Writes a line to the log, after the commit. */
  log(fields: object, message: string): void;
  /** The changes saved so far. After the commit they are logged, counted and broadcast. */
  changes: IncidentUpdateResult<Incident>[];
}
