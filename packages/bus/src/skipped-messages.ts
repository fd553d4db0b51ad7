import { setTimeout as sleep } from 'node:timers/promises';
import type { BusConnection } from './connection.ts';

/** A cluster removes a message some time after its acknowledgement, so a busy stream nearly always holds a few such. */
const REMOVAL_MS = 500;

/**
 * Killed as it empties a stream, NATS gives its last sequence numbers out again, and a consumer skips those messages as
 * ones that it has had. A work queue holds just what is unhandled, so they show as more than the consumer knows of.
 */
export async function hasSkippedMessages(
  { manager }: BusConnection,
  stream: string,
  durable: string,
  subject: string,
): Promise<boolean> {
  const count = async (): Promise<number> =>
    (await manager.streams.info(stream, { subjects_filter: subject })).state.subjects?.[subject] ?? 0;
  // Messages come and go meanwhile, so the count is taken between two looks at the consumer.
  async function holdsMoreAfter(ms: number): Promise<boolean> {
    const before = await manager.consumers.info(stream, durable);
    await sleep(ms);
    const stored = await count();
    const after = await manager.consumers.info(stream, durable);
    const delivered = after.delivered.consumer_seq - before.delivered.consumer_seq;
    return stored > before.num_ack_pending + delivered + after.num_pending;
  }
  return (await count()) > 0 && (await holdsMoreAfter(0)) && holdsMoreAfter(REMOVAL_MS);
}
