import { eq } from 'drizzle-orm';
import { settings } from './schema/index.ts';
import type { Db } from './transaction.ts';

/** While `paused`, no change runs unless a person approves it. */
interface Pause {
  paused: boolean;
  by: string;
  at: string;
  reason?: string;
}

interface Settings {
  pause: Pause;
  /** When correlate first ran, in milliseconds since 1970. */
  installedAt: number;
  /** When the database was last restored. What was approved before that may have run since the backup was made. */
  restoredAt: number;
  /** The bot's own SeaTalk id, as seen in the latest mention of it. */
  seatalkBot: { id: string };
  /** What the knowledge base's vectors were made with. */
  vectors: { model: string; dimensions: number };
}

export async function readSetting<K extends keyof Settings>(db: Db, name: K): Promise<Settings[K] | undefined> {
  const [row] = await db.select().from(settings).where(eq(settings.name, name));
  return row?.value as Settings[K] | undefined;
}

export async function writeSetting<K extends keyof Settings>(db: Db, name: K, value: Settings[K]): Promise<void> {
  await db.insert(settings).values({ name, value }).onConflictDoUpdate({ target: settings.name, set: { value } });
}
