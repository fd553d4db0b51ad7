import { requireIncident } from '@dod/answers';
import { decodeIncidentButton } from '@dod/channels';
import { Refusal } from '@dod/runtime';
import { feedback, lockIncident, recordFeedback, runAndAuditRefusal } from '@dod/store';
import { requireRole } from '@dod/teams';
import { and, desc, eq, isNotNull } from 'drizzle-orm';
import type { ChatReply, ChatTurn } from './chat-turn.ts';
import { executeChatCommand } from './execute-incident-command.ts';
import { messages } from './messages/replies.ts';
import { resolvePrincipal } from './user-identity.ts';

async function giveFeedback(turn: ChatTurn, incidentId: string, verdict: 'helpful' | 'incorrect'): Promise<ChatReply> {
  const { store, email: author } = turn;
  const by = await resolvePrincipal(turn, author, (await requireIncident(turn, incidentId)).team);
  const entry = { actor: author, action: 'incident.feedback', incidentId, details: { verdict } };
  await runAndAuditRefusal(store, entry, () =>
    store.transaction(async (tx) => {
      requireRole(by, 'operator', messages.giveFeedback);
      await lockIncident(tx, incidentId);
      const theirs = and(eq(feedback.incidentId, incidentId), eq(feedback.author, author), isNotNull(feedback.verdict));
      const [last] = await tx.db.select().from(feedback).where(theirs).orderBy(desc(feedback.id)).limit(1);
      if (last?.verdict === verdict) throw new Refusal('conflict', messages.sameFeedback);
      await recordFeedback(tx, { incidentId, author, verdict });
    }),
  );
  return { lines: [messages.feedbackRecorded(incidentId)] };
}

/** A button counts only on a card that was sent for its incident, and decides only the plan that it names. */
export async function handleCardButtonClick(turn: ChatTurn, value: string): Promise<ChatReply> {
  const button = decodeIncidentButton(value);
  const lacksPlan = (button?.act === 'approve' || button?.act === 'reject') && !button.planId;
  if (!button || lacksPlan || button.incidentId !== turn.threadIncidentId)
    throw new Refusal('invalid', messages.unknownButton);
  const { act, incidentId, planId } = button;
  if (act === 'helpful' || act === 'incorrect') return giveFeedback(turn, incidentId, act);
  return executeChatCommand(turn, { kind: act, incidentId, planId });
}
