import { randomUUID } from 'node:crypto';
import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

const TEST_DATA = Buffer.alloc(65_536);

/** On a full or read-only disk both servers still answer, though neither can store an alert. */
export async function assertFolderWritable(folder: string): Promise<void> {
  const file = join(folder, `.trial-${randomUUID()}`);
  await writeFile(file, TEST_DATA).finally(() => rm(file, { force: true }));
}
