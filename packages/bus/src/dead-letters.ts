import { errorMessage, Refusal, text } from '@dod/runtime';
import type { StoredMsg } from '@nats-io/jetstream';
import { type BusConnection, getStreamName } from './connection.ts';
import { publishToStream } from './publish.ts';

const SUBJECT = 'dod.dead.letter';
const STREAM = getStreamName(SUBJECT);

/** One item that could not be handled. */
export interface DeadLetter {
  id: number;
  at: string;
  subject: string;
  error: string;
  item: unknown;
}

export async function saveDeadLetter(
  nats: BusConnection,
  subject: string,
  item: unknown,
  error: unknown,
): Promise<void> {
  const letter = { at: new Date().toISOString(), subject, error: errorMessage(error).slice(0, 2000), item };
  await publishToStream(nats, SUBJECT, JSON.stringify(letter));
  nats.metrics.deadLetters.inc({ subject });
  const { incidentId } = Object(item) as { incidentId?: string };
  nats.log.error({ subject, incident: incidentId, err: error }, 'set a message aside as a dead letter');
}

/** The oldest letters past the id `after`, and how many there are in all. */
export async function listDeadLetters(
  nats: BusConnection,
  limit: number,
  after = 0,
): Promise<{ items: DeadLetter[]; total: number }> {
  const { state } = await nats.callStreamApi((streams) => streams.info(STREAM));
  const items: DeadLetter[] = [];
  for (let seq = after + 1; seq <= state.last_seq && items.length < limit; ) {
    // Replayed letters leave gaps, which the server skips.
    const next = { seq, next_by_subj: SUBJECT };
    const message = await nats.callStreamApi((streams) => streams.getMessage(STREAM, next));
    if (!message) break;
    items.push({ ...message.json<DeadLetter>(), id: message.seq });
    seq = message.seq + 1;
  }
  return { items, total: state.messages };
}

/** Sends a letter to its subject again. If it fails again it returns under a new id. */
export async function replayDeadLetter(nats: BusConnection, id: number): Promise<void> {
  const find = (): Promise<StoredMsg | null> =>
    nats.callStreamApi((streams) => streams.getMessage(STREAM, { seq: id }));
  const message = await find();
  if (!message) throw new Refusal('not_found', text(`There is no dead letter ${id}.`, `没有死信 ${id}。`));
  const { subject, item } = message.json<DeadLetter>();
  await publishToStream(nats, subject, JSON.stringify([item]));
  await nats
    .callStreamApi((streams) => streams.deleteMessage(STREAM, id, false))
    .catch(async (error: unknown) => {
      // Someone else may have replayed it at the same time, which does no harm.
      if (await find()) throw error;
    });
}

/** Deletes the letters that were set aside before a time. Returns whether it found any. */
export async function purgeDeadLetters(nats: BusConnection, before: Date): Promise<boolean> {
  const { items } = await listDeadLetters(nats, 100);
  const last = items.findLast(({ at }) => new Date(at) < before);
  if (last) await nats.callStreamApi((streams) => streams.purge(STREAM, { seq: last.id + 1 }));
  return last !== undefined;
}
