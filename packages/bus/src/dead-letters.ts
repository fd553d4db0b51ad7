import { messageOf, Refusal } from '@dod/runtime';
import { type Link, streamOf } from './link.ts';
import { store } from './publish.ts';

const SUBJECT = 'dod.dead.letter';
const STREAM = streamOf(SUBJECT);

/** One item that could not be handled. */
export interface DeadLetter {
  id: number;
  at: string;
  subject: string;
  error: string;
  item: unknown;
}

export async function bury(link: Link, subject: string, item: unknown, error: unknown): Promise<void> {
  const letter = { at: new Date().toISOString(), subject, error: messageOf(error).slice(0, 2000), item };
  await store(link, SUBJECT, JSON.stringify(letter));
  link.metrics.deadLetters.inc({ subject });
  const { incidentId } = Object(item) as { incidentId?: string };
  link.log.error({ subject, incident: incidentId, err: error }, 'set a message aside as a dead letter');
}

/** The oldest letters past the id `after`, and how many there are in all. */
export async function listDeadLetters(
  link: Link,
  limit: number,
  after = 0,
): Promise<{ items: DeadLetter[]; total: number }> {
  link.assertUp();
  const { state } = await link.manager.streams.info(STREAM);
  const items: DeadLetter[] = [];
  for (
    let seq = Math.max(state.first_seq, after + 1);
    seq <= state.last_seq && items.length < Math.min(limit, state.messages);
    seq++
  ) {
    const message = await link.manager.streams.getMessage(STREAM, { seq });
    if (message) items.push({ ...message.json<DeadLetter>(), id: seq });
  }
  return { items, total: state.messages };
}

/** Sends a letter to its subject again. If it fails again it returns under a new id. */
export async function replayDeadLetter(link: Link, id: number): Promise<void> {
  link.assertUp();
  const message = await link.manager.streams.getMessage(STREAM, { seq: id });
  if (!message) throw new Refusal('not_found', `There is no dead letter ${id}.`);
  const { subject, item } = message.json<DeadLetter>();
  await store(link, subject, JSON.stringify([item]));
  await link.manager.streams.deleteMessage(STREAM, id, false);
}

/** Deletes the letters that were set aside before a time. Returns whether it found any. */
export async function forgetDeadLetters(link: Link, before: Date): Promise<boolean> {
  const { items } = await listDeadLetters(link, 100);
  const last = items.findLast(({ at }) => new Date(at) < before);
  if (last) await link.manager.streams.purge(STREAM, { seq: last.id + 1 });
  return last !== undefined;
}
