// A question in a chat. The record answers it at once if it can, and the diagnose service takes the rest.
import { consultRecord, requireIncident } from '@dod/answers';
import { MAX_QUESTION_LENGTH, type QuestionMode } from '@dod/events';
import { Refusal } from '@dod/runtime';
import { findConversationSubject } from './chat-exchange-store.ts';
import type { ChatReply, ChatTurn } from './chat-turn.ts';
import { messages } from './messages/replies.ts';
import { resolvePrincipal } from './user-identity.ts';

/** The team of the thread's incident, or else the one whose channel this is. */
async function findAskingTeam(turn: ChatTurn): Promise<string | undefined> {
  const { config, callback, threadIncidentId } = turn;
  const ofTopic = threadIncidentId ? (await requireIncident(turn, threadIncidentId)).team : null;
  return ofTopic ?? config.teams.find((team) => [team.channel, team.slack_channel].includes(callback.chatId))?.name;
}

export async function answerChatQuestion(turn: ChatTurn, mode: QuestionMode, given?: string): Promise<ChatReply> {
  const { callback, email, language, store, threadIncidentId } = turn;
  const question = (given ?? (callback.kind === 'message' ? callback.text : '')).trim() || '?';
  if (question.length > MAX_QUESTION_LENGTH) throw new Refusal('too_large', messages.tooLong(MAX_QUESTION_LENGTH));
  const subject = await store.query((db) => findConversationSubject(db, callback, threadIncidentId));
  const { answer } = await consultRecord(turn, { question, subject }, true);
  if (answer)
    return {
      lines: answer.lines,
      incidentId: answer.subject.place?.incidentId,
      asked: { question, subject: answer.subject },
    };
  const request = {
    question,
    subject,
    mode,
    language,
    team: await findAskingTeam(turn),
    // Node commands run on every node, so a role that holds only for one team does not count.
    by: await resolvePrincipal(turn, email, null),
    history: [],
    isForwarded: false,
  };
  return { lines: [], request };
}
