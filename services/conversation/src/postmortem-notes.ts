// Records what a person says an incident's real cause and fix were.

import { requireIncident } from '@dod/answers';
import type { IncomingChatMessage } from '@dod/channels';
import type { MessageIntent } from '@dod/questions';
import { DAY_MS, Refusal } from '@dod/runtime';
import { type Db, findIncident, recordFeedback, runAndAuditRefusal } from '@dod/store';
import { requireRole } from '@dod/teams';
import { sql } from 'drizzle-orm';
import type { ChatContext, ChatReply, ChatTurn } from './chat-turn.ts';
import {
  type PostmortemNote,
  parseFreeformPostmortemNote,
  parseLabelledPostmortemNote,
} from './intents/postmortem-note.ts';
import { messages } from './messages/replies.ts';
import { findSenderEmail, resolvePrincipal } from './user-identity.ts';

const MAX_NOTE_LENGTH = 2000;
const LEADING_INCIDENT_ID = /^\s*inc-?(\d{1,15})\b[\s,:，：]*/i;

export interface PostmortemIntent {
  kind: 'account';
  incidentId: string;
  note: PostmortemNote;
}

/** Returns who resolved the incident, if the bot asked them for its cause within a day and has no answer yet. */
async function findAwaitedAuthor(db: Db, incidentId: string, now: Date): Promise<string | undefined> {
  const { rows } = await db.execute<{ actor: string }>(sql`
    select lower(actor) as actor from history
    where incident_id = ${incidentId} and event = 'resolve'
      and exists (select from replies where key = ${`account ${incidentId}`} and created_at > ${new Date(now.getTime() - DAY_MS)})
      and not exists (select from feedback
        where incident_id = ${incidentId} and coalesce(actual_root_cause, actual_resolution) is not null)
    order by version desc limit 1`);
  return rows[0]?.actor;
}

/** While an incident is open, its thread is full of guesses, so only what is said to the bot counts. */
export async function detectPostmortemNote(
  { store, config, clock }: ChatContext,
  message: IncomingChatMessage,
  intent: MessageIntent,
  findThreadIncident: () => Promise<string | undefined>,
): Promise<PostmortemIntent | undefined> {
  const [name = '', number] = LEADING_INCIDENT_ID.exec(message.text) ?? [];
  const labelled = parseLabelledPostmortemNote(message.text.slice(name.length));
  const note = labelled ?? (intent.kind === 'unknown' ? parseFreeformPostmortemNote(message.text) : undefined);
  const incidentId = note && (labelled && number ? `INC-${number}` : await findThreadIncident());
  if (!note || !incidentId) return undefined;
  const postmortem = { kind: 'account', incidentId, note } as const;
  if (labelled)
    return message.isAddressed || (await store.query((db) => findIncident(db, incidentId)))?.endedAt
      ? postmortem
      : undefined;
  const asked = await store.query((db) => findAwaitedAuthor(db, incidentId, clock()));
  return asked && asked === (await findSenderEmail(config, message).catch(() => undefined)) ? postmortem : undefined;
}

export async function recordPostmortemNote(turn: ChatTurn, { incidentId, note }: PostmortemIntent): Promise<ChatReply> {
  const { store, email: author } = turn;
  const by = await resolvePrincipal(turn, author, (await requireIncident(turn, incidentId)).team);
  await runAndAuditRefusal(store, { actor: author, action: 'incident.feedback', incidentId }, () =>
    store.transaction(async (tx) => {
      requireRole(by, 'operator', messages.giveFeedback);
      if (Object.values(note).some((part) => part.length > MAX_NOTE_LENGTH))
        throw new Refusal('too_large', messages.noteTooLong(MAX_NOTE_LENGTH));
      await recordFeedback(tx, { incidentId, author, ...note });
    }),
  );
  return {
    lines: [messages.feedbackRecorded(incidentId), ...(note.actualResolution ? [] : [messages.askForFix])],
    incidentId,
  };
}
